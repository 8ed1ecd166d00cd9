package forms

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
)

// control is what an input, textarea or output holds beyond its attributes.
type control struct {
	value string
	// dirty says that value has replaced the default in the markup.
	dirty bool
	// typed says that a person made the last change, so length limits apply.
	typed bool
	// wasPassword says that its type has been password, as before "show password" was pressed.
	wasPassword bool

	// checked holds only if checkedSet; until then the attribute decides.
	checked, checkedSet, checkedDirty bool
	indeterminate                     bool

	files       []*File
	selection   Selection
	customError string
}

var controls dom.Slot[control]

// change gives n's state for writing.
func change(n *dom.Node) *control {
	n.Doc.ChangeState()
	if d := documentDoubts.Get(n.Doc.Root); d != nil {
		d.explain(n)
	}
	return controls.Ensure(n)
}

// Type is the value of a control's type property, and "" for any other node.
func Type(n *dom.Node) string {
	switch n.Tag {
	case atom.Input:
		return inputType(n.Attr("type"))
	case atom.Button:
		if t := dom.Lower(n.Attr("type")); t == "reset" || t == "button" {
			return t
		} else if t != "submit" && (n.HasAttr("commandfor") || n.HasAttr("command")) {
			return "button"
		}
		return "submit"
	case atom.Select:
		if n.HasAttr("multiple") {
			return "select-multiple"
		}
		return "select-one"
	case atom.Textarea, atom.Output, atom.Fieldset:
		return n.Name
	}
	return ""
}

func inputType(attr string) string {
	switch t := dom.Lower(attr); t {
	case "hidden", "search", "tel", "url", "email", "password", "date", "month", "week", "time", "datetime-local",
		"number", "range", "color", "checkbox", "radio", "file", "submit", "image", "reset", "button":
		return t
	}
	return "text"
}

// Is reports whether n is a control of one of the types.
func Is(n *dom.Node, types ...string) bool { return slices.Contains(types, Type(n)) }

// IsButton reports whether n is a button element or an input drawn as one.
func IsButton(n *dom.Node) bool { return Is(n, "submit", "image", "reset", "button") }

// IsSubmitButton reports whether n is a button that submits its form.
func IsSubmitButton(n *dom.Node) bool { return Is(n, "submit", "image") }

// IsCheckable reports whether n is a checkbox or a radio button.
func IsCheckable(n *dom.Node) bool { return Is(n, "checkbox", "radio") }

// IsTextField reports whether a person types free text into n.
func IsTextField(n *dom.Node) bool { return hasLengthLimits(n) || Is(n, "number") }

// IsDateField reports whether n holds a date, a time or both.
func IsDateField(n *dom.Node) bool { return Is(n, "date", "month", "week", "time", "datetime-local") }

func hasLengthLimits(n *dom.Node) bool {
	return Is(n, "text", "search", "tel", "url", "email", "password", "textarea")
}

// CanBeDisabled reports whether n matches one of :enabled and :disabled.
func CanBeDisabled(n *dom.Node) bool {
	switch n.Tag {
	case atom.Button, atom.Input, atom.Select, atom.Textarea, atom.Fieldset, atom.Optgroup, atom.Option:
		return true
	}
	return IsCustom(n)
}

// Disabled reports whether n is disabled, by itself or by the group it is in.
func Disabled(n *dom.Node) bool {
	switch {
	case !CanBeDisabled(n):
		return false
	case n.HasAttr("disabled"):
		return true
	case n.Tag == atom.Option || n.Tag == atom.Optgroup:
		return n.Parent.Is(atom.Optgroup) && n.Parent.HasAttr("disabled")
	}
	for ; n.Parent != nil; n = n.Parent {
		if p := n.Parent; p.Tag == atom.Fieldset && p.HasAttr("disabled") && (n.Tag != atom.Legend || n != p.FirstChildOf(atom.Legend)) {
			return true
		}
	}
	return false
}

// Required reports whether n has a required attribute that applies to it.
func Required(n *dom.Node) bool {
	return n.HasAttr("required") && (n.Tag == atom.Select || IsTextField(n) || IsDateField(n) || Is(n, "checkbox", "radio", "file"))
}

// ReadOnly reports whether n has a readonly attribute that applies to it.
func ReadOnly(n *dom.Node) bool { return n.HasAttr("readonly") && (IsTextField(n) || IsDateField(n)) }

// Writable reports whether n is a control that matches :read-write.
func Writable(n *dom.Node) bool {
	return (IsTextField(n) || IsDateField(n)) && !n.HasAttr("readonly") && !Disabled(n)
}

// PlaceholderShown reports whether n shows its placeholder.
func PlaceholderShown(n *dom.Node) bool {
	return n.HasAttr("placeholder") && IsTextField(n) && Value(n) == ""
}

// IsDefault reports whether n matches :default.
func IsDefault(n *dom.Node) bool {
	switch {
	case n.Tag == atom.Option:
		return n.HasAttr("selected")
	case IsCheckable(n):
		return n.HasAttr("checked")
	case IsSubmitButton(n):
		form := Owner(n)
		return form != nil && DefaultButton(form) == n
	}
	return false
}
