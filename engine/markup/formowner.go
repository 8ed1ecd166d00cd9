package markup

import (
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
)

var formOwners dom.Slot[*dom.Node]

// FormOwner is the form that the parser gave a listed element although the
// form is not its ancestor, as in <table><form><tr><td><input>. It is nil for
// any other element, and once the two are in different trees.
func FormOwner(el *dom.Node) *dom.Node {
	if form := formOwners.Value(el); form != nil && el.Parent != nil && form.Root() == el.Root() {
		return form
	}
	return nil
}

// ParsedFormOwner is the form that is [FormOwner] whenever the two are in one tree.
func ParsedFormOwner(el *dom.Node) *dom.Node { return formOwners.Value(el) }

// CheckFormOwner is for an element that has been removed: if that parted it from its [FormOwner], it is for good.
func CheckFormOwner(el *dom.Node) {
	if form := formOwners.Get(el); form != nil {
		*form = FormOwner(el)
	}
}

func (p *Parser) associateForm(el, parent *dom.Node) {
	switch el.Tag {
	case atom.Button, atom.Fieldset, atom.Img, atom.Input, atom.Object, atom.Output, atom.Select, atom.Textarea:
		if parent.Closest(atom.Form) != p.form && !el.HasAttr("form") && !p.open.hasTemplate() {
			*formOwners.Ensure(el) = p.form
		}
	}
}
