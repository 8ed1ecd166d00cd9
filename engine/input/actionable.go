package input

import (
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/style"
	"github.com/hesod/hesod/internal/fault"
)

// The codes of this package's faults.
const (
	ElementDisabled   = "element_disabled"
	ElementNotVisible = "element_not_visible"
	ElementReadOnly   = "element_readonly"
	InvalidKey        = "invalid_key"
	InvalidValue      = "invalid_value"
	NotFillable       = "not_fillable"
	OptionNotFound    = "option_not_found"
)

// CheckActionable says why a person could not act on el, if they could not.
func CheckActionable(el *dom.Node) error {
	if err := CheckDisplayed(el); err != nil {
		return err
	}
	return checkEnabled(el)
}

// CheckDisplayed says that a person could not see el, if they could not.
func CheckDisplayed(el *dom.Node) error {
	shown := el
	if el.Tag == atom.Option && forms.SelectOf(el) != nil {
		shown = forms.SelectOf(el)
	}
	if !displayed(shown) {
		return fault.New(ElementNotVisible, "the %s element is not displayed", el.Name)
	}
	return nil
}

func checkEnabled(el *dom.Node) error {
	switch {
	case inDisabledControl(el):
		return fault.New(ElementDisabled, "the %s element is disabled", el.Name)
	case behindModal(el):
		return fault.New(ElementDisabled, "the %s element is behind a modal dialog", el.Name)
	case inert(el):
		return fault.New(ElementDisabled, "the %s element is inert", el.Name)
	}
	return nil
}

func displayed(el *dom.Node) bool { return style.Of(el.Doc).Visible(el) }

// closest is the nearest of n and its rendered ancestors that passes a test, or nil.
func closest(n *dom.Node, test func(*dom.Node) bool) *dom.Node {
	for n != nil && !test(n) {
		n = n.FlatParent()
	}
	return n
}

// isDisabledControl leaves out a fieldset, whose other content stays usable.
func isDisabledControl(n *dom.Node) bool { return n.Tag != atom.Fieldset && forms.Disabled(n) }

func inDisabledControl(n *dom.Node) bool { return closest(n, isDisabledControl) != nil }

// inert reports whether an inert attribute covers n. A modal dialog escapes its ancestors'.
func inert(n *dom.Node) bool {
	at := closest(n, func(at *dom.Node) bool { return at.NS == dom.HTML && at.HasAttr("inert") || isModal(at) })
	return at != nil && at.HasAttr("inert")
}
