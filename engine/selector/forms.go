package selector

import (
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
)

// formState is pseudoClass for the states of form controls.
func formState(name string) func(*dom.Node) bool {
	switch name {
	case "checked":
		return func(el *dom.Node) bool { return forms.Checked(el) || forms.Selected(el) }
	case "indeterminate":
		return forms.Indeterminate
	case "default":
		return forms.IsDefault
	case "disabled":
		return forms.Disabled
	case "enabled":
		return func(el *dom.Node) bool { return forms.CanBeDisabled(el) && !forms.Disabled(el) }
	case "required":
		return forms.Required
	case "optional":
		return func(el *dom.Node) bool {
			return (isField(el) || el.Is(atom.Select) || el.Is(atom.Button)) && !forms.Required(el)
		}
	case "read-write":
		return isWritable
	case "read-only":
		return func(el *dom.Node) bool { return el.NS == dom.HTML && !isWritable(el) }
	case "placeholder-shown":
		return forms.PlaceholderShown
	case "valid":
		return func(el *dom.Node) bool { return (isGroup(el) || forms.WillValidate(el)) && !isInvalid(el) }
	case "invalid":
		return isInvalid
	case "in-range":
		return func(el *dom.Node) bool { return forms.HasRange(el) && !forms.OutOfRange(el) }
	case "out-of-range":
		return forms.OutOfRange
	}
	return nil
}

func isField(el *dom.Node) bool { return el.Is(atom.Input) || el.Is(atom.Textarea) }
func isGroup(el *dom.Node) bool { return el.Is(atom.Form) || el.Is(atom.Fieldset) }

func isWritable(el *dom.Node) bool {
	if !isField(el) {
		return el.Editable()
	}
	return forms.Writable(el)
}

func isInvalid(el *dom.Node) bool {
	if isGroup(el) {
		return forms.HoldsInvalid(el)
	}
	return forms.Blocks(el)
}
