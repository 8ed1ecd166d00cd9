package cssapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/style"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

// sheetList is the sheets of the style and link elements in one tree.
type sheetList struct {
	wrapped.Value
	root *dom.Node
	// found has the sheets of the tree's first owners, and counts how many there are up to each.
	found  []*sheet
	counts []int
}

func (l *sheetList) sheets() []*sheet {
	if !l.root.Connected() {
		return nil
	}
	same, rest := style.Of(l.root.Doc).Owners(l.root, l)
	if l.counts = l.counts[:same]; same == 0 {
		l.found = nil
	} else {
		l.found = l.found[:l.counts[same-1]]
	}
	for _, owner := range rest {
		if s := sheetOf(owner); s != nil {
			l.found = append(l.found, s)
		}
		l.counts = append(l.counts, len(l.found))
	}
	return l.found
}

func init() {
	bind.DefineFor[*sheetList](bind.Interface{Name: "StyleSheetList", Members: func() []bind.Member {
		return webidl.List((*sheetList).sheets)
	}})
	for _, name := range []string{"Document", "ShadowRoot"} {
		bind.Extend(name, func() []bind.Member {
			return []bind.Member{
				webidl.Same("styleSheets", func(_ bind.Call, root *dom.Node) any { return &sheetList{root: root} }),
				bind.Accessor("adoptedStyleSheets", adoptedSheets, adoptSheets),
			}
		})
	}
}
