package forms

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
)

// valueMode says where an input keeps its value.
type valueMode uint8

const (
	ownValue valueMode = iota
	attrValue
	attrValueOrOn
	fileName
)

func modeOf(inputType string) valueMode {
	switch inputType {
	case "hidden", "submit", "image", "reset", "button":
		return attrValue
	case "checkbox", "radio":
		return attrValueOrOn
	case "file":
		return fileName
	}
	return ownValue
}

// Value is the value property of a control or an option.
func Value(n *dom.Node) string {
	switch n.Tag {
	case atom.Input:
		return inputValue(n)
	case atom.Textarea:
		if c := controls.Value(n); c.dirty {
			return c.value
		}
		return Sanitize(n, n.ChildText())
	case atom.Select:
		if selected := SelectedOptions(n); len(selected) > 0 {
			return Value(selected[0])
		}
		return ""
	case atom.Output:
		return n.TextContent()
	case atom.Option:
		if !n.HasAttr("value") {
			return OptionText(n)
		}
	}
	return n.Attr("value")
}

func inputValue(n *dom.Node) string {
	attr, present := n.LookupAttr("value")
	switch c, mode := controls.Value(n), modeOf(Type(n)); {
	case mode == ownValue && c.dirty:
		return Sanitize(n, c.value)
	case mode == ownValue:
		return Sanitize(n, attr)
	case mode == attrValueOrOn && !present:
		return "on"
	case mode == fileName && len(c.files) > 0:
		return `C:\fakepath\` + c.files[0].Name
	case mode == fileName:
		return ""
	}
	return attr
}

// SetValue does what assigning to the value property does. A file input can
// only be emptied; any other value leaves it as it is.
func SetValue(n *dom.Node, value string) {
	switch mode := modeOf(Type(n)); {
	case n.Tag == atom.Select:
		SelectOnly(n, OptionWithValue(n, value))
	case n.Tag == atom.Output:
		c := change(n)
		c.value, c.dirty = DefaultValue(n), true
		n.SetTextContent(value)
	case mode == fileName:
		if value == "" {
			SetFiles(n, nil)
		}
	case mode == ownValue && (n.Tag == atom.Input || n.Tag == atom.Textarea):
		old, c := Value(n), change(n)
		c.value, c.dirty, c.typed = Sanitize(n, value), true, false
		if c.value != old {
			c.selection = Caret(dom.CountUnits(c.value))
		}
	default:
		n.SetAttr("value", value)
	}
}

// Text is what a field shows. It differs from Value while a person has typed
// something that the type drops, such as "1e" on the way to a number.
func Text(n *dom.Node) string {
	if c := controls.Value(n); c.typed {
		return c.value
	}
	return Value(n)
}

// SetText changes a field as a person's typing does, and leaves the caret at an offset.
func SetText(n *dom.Node, text string, caret int) {
	c := change(n)
	c.value, c.dirty, c.typed, c.selection = text, true, true, Caret(caret)
}

// DefaultValue is the value that a reset gives a textarea or an output.
func DefaultValue(n *dom.Node) string {
	if n.Tag != atom.Output {
		return n.ChildText()
	}
	if c := controls.Value(n); c.dirty {
		return c.value
	}
	return n.TextContent()
}

// SetDefaultValue changes DefaultValue.
func SetDefaultValue(n *dom.Node, value string) {
	if n.Tag == atom.Output && controls.Value(n).dirty {
		change(n).value = value
	} else {
		n.SetTextContent(value)
	}
}

// Files lists the files chosen in a file input.
func Files(n *dom.Node) []*File { return controls.Value(n).files }

// SetFiles replaces the files chosen in a file input.
func SetFiles(n *dom.Node, files []*File) { change(n).files = files }

// WasPassword reports whether an input is a password field, or ever has been.
func WasPassword(n *dom.Node) bool {
	return Is(n, "password") || controls.Value(n).wasPassword
}

func typeChanged(n *dom.Node, oldType string) {
	if oldType == "password" {
		controls.Ensure(n).wasPassword = true
	}
	c := controls.Get(n)
	if c == nil || oldType == Type(n) {
		return
	}
	c.files, c.typed = nil, false
	value, from, to := sanitizeAs(oldType, n, c.value), modeOf(oldType), modeOf(Type(n))
	if !slices.Contains(selectableTypes, oldType) {
		c.selection = Selection{}
	}
	if from == ownValue && to == ownValue {
		c.value = Sanitize(n, value)
		return
	}
	keep := c.dirty && value != "" && to != fileName
	c.value, c.dirty, c.selection = "", false, Selection{}
	if keep {
		n.SetAttr("value", value)
	}
}
