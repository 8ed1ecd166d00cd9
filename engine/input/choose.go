package input

import (
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/internal/fault"
)

// listedOptions is how many options a fault names.
const listedOptions = 50

// choose makes options all that is selected, and tells the page if that is a change.
func choose(sel *dom.Node, options ...*dom.Node) {
	if !slices.Equal(forms.SelectedOptions(sel), options) {
		selectOptions(sel, options)
	}
}

func selectOptions(sel *dom.Node, options []*dom.Node) {
	forms.SelectOnly(sel, nil)
	for _, option := range options {
		forms.SetSelected(option, true)
	}
	fireChanged(sel)
}

func fillSelect(sel *dom.Node, values ...string) error {
	options := make([]*dom.Node, len(values))
	for i, value := range values {
		if options[i] = findOption(sel, value); options[i] == nil {
			return optionNotFound(sel, value)
		} else if forms.Disabled(options[i]) {
			return fault.New(ElementDisabled, "the option %q is disabled", value)
		}
	}
	Focus(sel)
	selectOptions(sel, options)
	return nil
}

func findOption(sel *dom.Node, wanted string) *dom.Node {
	if option := forms.OptionWithValue(sel, wanted); option != nil {
		return option
	}
	// strings.Fields also splits at the no-break spaces that pages indent options with.
	words := strings.Fields(wanted)
	for _, option := range forms.Options(sel) {
		if slices.Equal(strings.Fields(forms.OptionLabel(option)), words) {
			return option
		}
	}
	return nil
}

func optionNotFound(sel *dom.Node, wanted string) error {
	all := forms.Options(sel)
	listed, labels := []map[string]string{}, []string{}
	for _, option := range all[:min(len(all), listedOptions)] {
		listed = append(listed, map[string]string{"value": forms.Value(option), "label": forms.OptionLabel(option)})
		labels = append(labels, forms.OptionLabel(option))
	}
	return fault.Input(OptionNotFound, "none of the %d options has the value or label %q; they begin %q", len(all), wanted, labels).With("options", listed)
}

// chooseByKey moves a select's choice with an arrow, Home or End.
func chooseByKey(sel *dom.Node, name string) {
	options, step := forms.Options(sel), arrowStep(name)
	i := forms.SelectedIndex(sel) + step
	switch name {
	case "Home":
		i, step = 0, 1
	case "End":
		i, step = len(options)-1, -1
	}
	for ; step != 0 && i >= 0 && i < len(options); i += step {
		if !forms.Disabled(options[i]) {
			choose(sel, options[i])
			return
		}
	}
}

// chooseByInitial chooses the next option whose label starts with a character.
func chooseByInitial(sel *dom.Node, initial string) {
	options, current := forms.Options(sel), forms.SelectedIndex(sel)
	for i := range options {
		option := options[(current+1+i)%len(options)]
		if !forms.Disabled(option) && strings.HasPrefix(strings.ToLower(forms.OptionLabel(option)), strings.ToLower(initial)) {
			choose(sel, option)
			return
		}
	}
}
