package forms

import (
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/markup"
)

// listed has the steps of forms and of the controls that they list.
var listed = dom.Behavior{Inserted: regroup, Removed: removed, Moved: regroup, AttrChanged: attrChanged, Cloned: copyState}

func init() {
	for _, tag := range []atom.Atom{atom.Form, atom.Button, atom.Fieldset, atom.Input, atom.Object, atom.Output, atom.Select, atom.Textarea} {
		dom.DefineBehavior(tag, listed)
	}
	dom.DefineBehavior(atom.Option, dom.Behavior{
		Inserted: optionMoved,
		Moved: func(n *dom.Node) {
			listOption(n, nil)
			optionMoved(n)
		},
		Removed:     func(n, _ *dom.Node) { optionMoved(n) },
		AttrChanged: optionAttrChanged,
	})
}

// regroup runs when n may have changed its form or its radio group.
func regroup(n *dom.Node) {
	reindex(n)
	claimGroup(n)
	forgetPastNames(n)
	tellCustom(n)
	if n.Tag == atom.Form && n.HasAttr("id") {
		tellCustomsIn(n.Root())
	}
}

func removed(n, oldParent *dom.Node) {
	markup.CheckFormOwner(n)
	regroup(n)
	if n.Tag == atom.Form && n.HasAttr("id") {
		tellCustomsIn(oldParent.Root())
	}
}

func attrChanged(c dom.AttrChange) {
	n := c.Element
	switch c.Name {
	case "form", "id", "name", "required":
		if n.Tag == atom.Form && c.Name == "id" {
			tiedByID.Value(n.Doc.Root)[c.Old].reconsider()
		}
		regroup(n)
		if n.Tag == atom.Form && c.Removed {
			tellCustomsIn(n.Root())
		}
	case "disabled":
		tellCustom(n)
		if n.Tag == atom.Fieldset {
			tellCustomsIn(n)
		}
	case "type":
		if n.Tag == atom.Input {
			typeChanged(n, inputType(c.Old))
		}
		regroup(n)
	case "checked":
		if state := controls.Get(n); state != nil && !state.checkedDirty {
			state.checkedSet = false
		}
		claimGroup(n)
	case "multiple", "size", "min", "max", "step":
		if n.Tag == atom.Select {
			selectShapeChanged(n)
		} else if state := controls.Get(n); state != nil && state.dirty {
			state.value = Sanitize(n, state.value)
		}
	}
}

func copyState(original, clone *dom.Node) {
	if c := controls.Get(original); c != nil && original.Tag != atom.Output {
		state := controls.Ensure(clone)
		*state = *c
		state.customError, state.selection, state.typed = "", Selection{}, false
	}
}
