// Package htmlapi declares the window as the HTML standard has it, with what
// hangs from it: timers, location, history, navigator, storage, and the members
// that HTML adds to a document.
//
// Each file holds one interface, as a table of members over engine/window.
// Whatever would describe the machine has the same value everywhere, so that
// it can neither identify the host nor change a replay.
package htmlapi

import (
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/window"
)

// fixed makes attributes that never change, from names and values in turn.
func fixed(pairs ...any) (members []bind.Member) {
	for pair := range slices.Chunk(pairs, 2) {
		members = append(members, bind.Getter(pair[0].(string), func(bind.Call, any) any { return pair[1] }))
	}
	return members
}

// same is an attribute whose value is built at the first read.
func same[T any](name string, build func(bind.Call, T) any) bind.Member {
	return bind.Getter(name, func(c bind.Call, self T) any {
		return c.Kept(self, name, func() any { return build(c, self) })
	})
}

// viewOf is the window that shows n's document, or nil.
func viewOf(n *dom.Node) *window.Window {
	w, _ := n.Doc.View.(*window.Window)
	return w
}
