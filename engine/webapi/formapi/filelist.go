package formapi

import (
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
)

// FileList is the value behind a FileList.
type FileList struct {
	// Files gives the files as they are now.
	Files func() []*forms.File
}

func init() {
	bind.DefineFor[*FileList](bind.Interface{Name: "FileList", Members: func() []bind.Member {
		length := func(l *FileList) int { return len(l.Files()) }
		item := func(_ bind.Call, l *FileList, i int) any {
			if i >= length(l) {
				return nil
			}
			return l.Files()[i]
		}
		return []bind.Member{
			bind.Getter("length", func(_ bind.Call, l *FileList) any { return length(l) }),
			bind.Method("item", 1, func(c bind.Call, l *FileList) any { return item(c, l, c.Uint(0)) }),
			bind.Properties[*FileList]{Length: length, Item: item}.Member(),
			bind.ArrayLike(),
		}
	}})
}

func filesMember() bind.Member {
	return bind.Accessor("files", func(c bind.Call, n *dom.Node) any {
		if !forms.Is(n, "file") {
			return nil
		}
		return c.Kept(n, "files", func() any { return &FileList{func() []*forms.File { return forms.Files(n) }} })
	}, func(c bind.Call, n *dom.Node) {
		if list := bind.NullableArg[*FileList](c, 0, "FileList"); list != nil && forms.Is(n, "file") {
			forms.SetFiles(n, slices.Clone(list.Files()))
		}
	})
}
