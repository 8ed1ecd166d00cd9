package domapi

import (
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

// StringList is a DOMStringList.
type StringList struct {
	wrapped.Value
	Items []string
}

func init() {
	bind.DefineFor[*StringList](bind.Interface{Name: "DOMStringList", Members: func() []bind.Member {
		return append(webidl.List(func(l *StringList) []string { return l.Items }),
			bind.Method("contains", 1, func(c bind.Call, l *StringList) any { return slices.Contains(l.Items, c.String(0)) }))
	}})
}
