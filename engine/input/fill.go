package input

import (
	"strconv"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/internal/fault"
)

// Fill replaces a control's value as a person would. A select takes an
// option's value or label, and a checkbox or radio button "true" or "false".
// A label stands for its control. No error quotes text that was meant for a text field.
func Fill(el *dom.Node, value string) error {
	if editorOf(el) == nil {
		el = ControlFor(el)
	}
	if err := checkEnabled(el); err != nil {
		return err
	}
	if forms.ReadOnly(el) {
		return fault.Input(ElementReadOnly, "the %s element is read-only", el.Name)
	}
	switch field := editorOf(el); {
	case el.Tag == atom.Select:
		return fillSelect(el, value)
	case forms.IsCheckable(el):
		return fillCheckable(el, value)
	case forms.Is(el, "number"):
		if value = dom.TrimSpace(value); forms.Sanitize(el, value) != value {
			return invalidValue(el)
		}
		fillText(field, value)
	case field != nil:
		fillText(field, value)
	case forms.IsDateField(el) || forms.Is(el, "range", "color"):
		return fillPicker(el, dom.TrimSpace(value))
	case el.Tag == atom.Input:
		return fault.Input(NotFillable, "an input of type %s cannot be filled", forms.Type(el))
	default:
		return fault.Input(NotFillable, "a %s element cannot be filled: it is no input, textarea, select or editable content", el.Name)
	}
	return nil
}

// fillText inserts the text in one piece, as an input method does. Its keydown
// names no key and cannot hold the text back; its keyup is the last character's.
func fillText(field editor, text string) {
	el := field.element()
	if host := editingHost(el); host != nil && !forms.IsTextField(el) {
		Focus(host)
	}
	Focus(el)
	down, inputType := key{name: "Unidentified", keyCode: 229}, "insertText"
	up := down
	if text == "" {
		down, _ = keyNamed("Delete")
		up, inputType = down, "deleteContentForward"
	} else if last, _ := utf8.DecodeLastRuneInString(text); last >= ' ' {
		if k, ok := keyNamed(string(last)); ok {
			up = k
		}
	}
	t := typist{fallback: el}
	field.selectAll()
	t.fire("keydown", down)
	// Selected again, since a listener may have moved the caret.
	editAfter(field, inputType, text, field.selectAll)
	t.fire("keyup", up)
	// A page that moved focus on, as boxes for a one-time code do, has had its change event.
	if uncommitted.Value(el) != nil {
		forgetEdit(el)
		dom.Fire(el, "change", dom.Bubbles)
	}
}

func fillCheckable(el *dom.Node, value string) error {
	wanted, ok := parseSwitch(value)
	if !ok {
		return fault.Input(InvalidValue, `a %s takes "true" or "false"`, forms.Type(el))
	}
	return Toggle(el, wanted)
}

func parseSwitch(value string) (on, ok bool) {
	switch dom.Lower(dom.TrimSpace(value)) {
	case "true", "on", "yes", "1", "checked":
		return true, true
	case "false", "off", "no", "0", "":
		return false, true
	}
	return false, false
}

// fillPicker sets an input whose value is picked rather than typed.
func fillPicker(el *dom.Node, value string) error {
	sanitized := forms.Sanitize(el, value)
	fits := sanitized != "" || value == ""
	switch forms.Type(el) {
	case "color":
		fits = sanitized == dom.Lower(value)
	case "range":
		wanted, err := strconv.ParseFloat(value, 64)
		got, _ := strconv.ParseFloat(sanitized, 64)
		fits = err == nil && wanted == got
	}
	if !fits {
		return invalidValue(el)
	}
	Focus(el)
	forms.SetValue(el, value)
	fireChanged(el)
	return nil
}

func invalidValue(el *dom.Node) error {
	examples := map[string]string{
		"number": "a number such as 12.5", "range": "a number within its min, max and step", "color": "a colour such as #ff8800",
		"date": "a date such as 2024-03-31", "month": "a month such as 2024-03", "week": "a week such as 2024-W13",
		"time": "a time such as 17:30", "datetime-local": "a date and time such as 2024-03-31T17:30",
	}
	return fault.Input(InvalidValue, "an input of type %s takes %s", forms.Type(el), examples[forms.Type(el)])
}
