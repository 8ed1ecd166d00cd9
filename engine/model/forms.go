package model

import (
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/text"
)

// Form is a form and its controls. An attribute that is missing is "".
type Form struct {
	Ref       string  `json:"ref"`
	Action    string  `json:"action"`
	Method    string  `json:"method"`
	Inputs    []Input `json:"inputs"`
	SubmitRef string  `json:"submit_ref,omitempty" help:"The ref of its submit button."`
}

// Input is one of a form's controls. Name and Type are its attributes.
type Input struct {
	Ref  string `json:"ref"`
	Tag  string `json:"tag"`
	Name string `json:"name" help:"Its name attribute."`
	Type string `json:"type" help:"Its type attribute."`
}

// Forms lists the document's forms, each with the controls that it owns, hidden inputs aside. The list must not be changed.
func Forms(doc *dom.Document, refs *Refs) []Form {
	refs.Update(doc)
	s := &refs.survey
	if s.forms == nil || s.refsAtForms != refs.Len() {
		s.forms, s.refsAtForms = []Form{}, refs.Len()
		for _, found := range s.found {
			if found.element.Tag == atom.Form {
				s.forms = append(s.forms, describeForm(found.element, refs))
			}
		}
	}
	return s.forms
}

func describeForm(n *dom.Node, refs *Refs) Form {
	controls := forms.Controls(n)
	form := Form{
		Ref: refs.Of(n), Action: text.Collapse(n.Attr("action")), Method: text.Collapse(n.Attr("method")),
		Inputs: make([]Input, 0, len(controls)), SubmitRef: refs.Of(forms.DefaultButton(n)),
	}
	for _, control := range controls {
		switch control.Tag {
		case atom.Input, atom.Textarea, atom.Select, atom.Button:
			if ref := refs.Of(control); ref != "" && !forms.Is(control, "hidden") {
				form.Inputs = append(form.Inputs, Input{ref, control.Name, text.Collapse(control.Attr("name")), text.Collapse(control.Attr("type"))})
			}
		}
	}
	return form
}
