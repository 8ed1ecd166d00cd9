package input

import (
	"cmp"
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/internal/fault"
)

// The reasons for skipping a field that are not also the code of a fault from [Fill].
const (
	NoMatch   = "no_match"
	FileInput = "file_input"
)

// Skipped is a field that [SetFields] could not set.
type Skipped struct {
	Name   string `json:"name"`
	Reason string `json:"reason" help:"The code of the error that setting it gave."`
}

// SetFields gives a form's controls text values by name, hidden and read-only
// ones too. A repeated name checks several boxes, selects several options or
// fills the controls of that name in turn.
func SetFields(form *dom.Node, fields []forms.Entry) (applied []string, skipped []Skipped) {
	var names []string
	values := map[string][]string{}
	for _, field := range fields {
		if values[field.Name] == nil {
			names = append(names, field.Name)
		}
		values[field.Name] = append(values[field.Name], field.Value)
	}
	for _, name := range names {
		if err := setField(form, name, values[name]); err != nil {
			skipped = append(skipped, Skipped{name, fault.From(err).Code})
		} else {
			applied = append(applied, name)
		}
	}
	return applied, skipped
}

// FieldNamed gives the control that SetFields would give a name's value to, or nil.
func FieldNamed(form *dom.Node, name string) *dom.Node {
	if _, enabled := fieldsNamed(form, name); len(enabled) > 0 {
		return enabled[0]
	}
	return nil
}

func fieldsNamed(form *dom.Node, name string) (named, enabled []*dom.Node) {
	named = filter(forms.Named(form, name), func(n *dom.Node) bool {
		return n.Attr("name") == name && (n.Tag == atom.Input || n.Tag == atom.Select || n.Tag == atom.Textarea) && !forms.IsButton(n)
	})
	enabled = filter(named, func(n *dom.Node) bool { return !forms.Disabled(n) })
	// Frameworks put a hidden fallback of the same name before a checkbox or a select.
	if shown := filter(enabled, func(n *dom.Node) bool { return !forms.Is(n, "hidden") }); len(shown) > 0 {
		enabled = shown
	}
	return named, enabled
}

func setField(form *dom.Node, name string, values []string) error {
	// Looked up for each name, since setting one field may make the page draw the next.
	named, enabled := fieldsNamed(form, name)
	switch {
	case len(named) == 0:
		return fault.Input(NoMatch, "no control has this name")
	case len(enabled) == 0:
		return checkEnabled(named[0])
	case forms.Is(enabled[0], "file"):
		return fault.Input(FileInput, "a file input takes no text")
	case forms.IsCheckable(enabled[0]):
		return setBoxes(filter(enabled, forms.IsCheckable), values)
	case forms.Is(enabled[0], "select-multiple"):
		return fillSelect(enabled[0], values...)
	}
	var first error
	for i, value := range values {
		first = cmp.Or(first, setValue(enabled[min(i, len(enabled)-1)], value))
	}
	return first
}

func filter(nodes []*dom.Node, keep func(*dom.Node) bool) []*dom.Node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n *dom.Node) bool { return !keep(n) })
}

func setValue(el *dom.Node, value string) error {
	if !forms.Is(el, "hidden") && !forms.ReadOnly(el) {
		return Fill(el, value)
	}
	forms.SetValue(el, value)
	fireChanged(el)
	return nil
}

// setBoxes checks the boxes whose values are listed and unchecks the rest. A lone checkbox also takes true or false.
func setBoxes(boxes []*dom.Node, values []string) error {
	for _, value := range values {
		if slices.ContainsFunc(boxes, func(n *dom.Node) bool { return forms.Value(n) == value }) {
			continue
		}
		if len(boxes) == 1 && len(values) == 1 {
			return fillCheckable(boxes[0], value)
		}
		return fault.Input(OptionNotFound, "no box of this name has the value")
	}
	for _, box := range boxes {
		if wanted := slices.Contains(values, forms.Value(box)); wanted != forms.Checked(box) && (wanted || forms.Is(box, "checkbox")) {
			Click(box)
		}
	}
	return nil
}
