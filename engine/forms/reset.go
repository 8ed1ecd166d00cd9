package forms

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
)

// formState keeps a listener from starting again the work that called it.
type formState struct{ resetting, listingEntries bool }

var formStates dom.Slot[formState]

// Reset fires reset at a form and, unless that is canceled, gives its controls their defaults.
func Reset(form *dom.Node) {
	state := formStates.Ensure(form)
	if state.resetting {
		return
	}
	state.resetting = true
	defer func() { state.resetting = false }()
	if dom.Fire(form, "reset", dom.Bubbles|dom.Cancelable) {
		for _, n := range slices.Clone(Elements(form)) {
			resetControl(n)
		}
	}
}

func resetControl(n *dom.Node) {
	if c := customs.Get(n); c != nil && c.Reset != nil {
		c.Reset()
	}
	switch n.Tag {
	case atom.Select:
		resetSelect(n)
	case atom.Output:
		n.SetTextContent(DefaultValue(n))
		change(n).dirty = false
	case atom.Input, atom.Textarea:
		c := change(n)
		*c = control{indeterminate: c.indeterminate, selection: c.selection, customError: c.customError, wasPassword: c.wasPassword}
		claimGroup(n)
	}
}
