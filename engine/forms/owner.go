package forms

import (
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/markup"
)

// IsListed reports whether n is one of the elements that a form lists.
func IsListed(n *dom.Node) bool {
	switch n.Tag {
	case atom.Button, atom.Fieldset, atom.Input, atom.Object, atom.Output, atom.Select, atom.Textarea:
		return true
	}
	return IsCustom(n)
}

// Owner is the form that a control or an image belongs to, or nil.
func Owner(n *dom.Node) *dom.Node {
	if !IsListed(n) && n.Tag != atom.Img {
		return nil
	}
	if id, named := n.LookupAttr("form"); named && n.Connected() && n.Tag != atom.Img {
		if form := n.Root().ElementByID(id); form.Is(atom.Form) {
			return form
		}
		return nil
	}
	if form := markup.FormOwner(n); form != nil {
		return form
	}
	return n.Parent.Closest(atom.Form)
}

// Elements lists a form's controls in tree order, less its image buttons, or
// the controls inside a fieldset. The list holds until the tree changes, and the caller must not change it.
func Elements(form *dom.Node) []*dom.Node {
	if form.Tag == atom.Form {
		return grouped(form, listedControls, groupKey{scope: form})
	}
	return form.ElementsWhere(IsListed)
}

// Controls is Elements of a form with its image buttons.
func Controls(form *dom.Node) []*dom.Node { return grouped(form, ownedControls, groupKey{scope: form}) }

// DefaultButton is the form's first submit button, or nil.
func DefaultButton(form *dom.Node) *dom.Node {
	if buttons := grouped(form, submitButtons, groupKey{scope: form}); len(buttons) > 0 {
		return buttons[0]
	}
	return nil
}
