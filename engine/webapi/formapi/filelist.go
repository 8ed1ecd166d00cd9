package formapi

import (
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

// fileList is live: its function gives the files as they are now.
type fileList struct {
	wrapped.Value
	files func() []*forms.File
}

func init() {
	bind.DefineFor[*fileList](bind.Interface{Name: "FileList", Members: func() []bind.Member {
		return webidl.List(func(l *fileList) []*forms.File { return l.files() })
	}})
}

func filesMember() bind.Member {
	return bind.Accessor("files", func(c bind.Call, n *dom.Node) any {
		if !forms.Is(n, "file") {
			return nil
		}
		return c.Kept(n, "files", func() any { return &fileList{files: func() []*forms.File { return forms.Files(n) }} })
	}, func(c bind.Call, n *dom.Node) {
		if list := bind.NullableArg[*fileList](c, 0, "FileList"); list != nil && forms.Is(n, "file") {
			forms.SetFiles(n, slices.Clone(list.files()))
		}
	})
}
