package fileapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/webapi/clone"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
)

func init() {
	clone.Serializable[forms.File]("File")
	bind.DefineFor[*forms.File](bind.Interface{Name: "File", Parent: "Blob", Construct: constructFile, Members: func() []bind.Member {
		return []bind.Member{
			bind.Getter("name", func(_ bind.Call, f *forms.File) any { return f.Name }),
			bind.Getter("lastModified", func(_ bind.Call, f *forms.File) any { return f.LastModified }),
			bind.Getter("webkitRelativePath", func(bind.Call, *forms.File) any { return "" }), // no file comes from a folder
		}
	}})
}

// NewFile gives a blob a name, as of now.
func NewFile(c bind.Call, blob *Blob, name string) *forms.File {
	return &forms.File{Name: name, Type: blob.Type, Data: blob.Data, LastModified: window.Of(c).Scope.Now()}
}

func constructFile(c bind.Call) any {
	webidl.NeedArgs(c, 2)
	file := NewFile(c, assemble(c, 2), c.String(1))
	if value := c.Option(2, "lastModified"); value != nil {
		file.LastModified = value.ToInteger()
	}
	return file
}
