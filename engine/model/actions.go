package model

import (
	"cmp"
	"iter"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/text"
)

// Action is an element that an agent can act on.
type Action struct {
	Ref     string            `json:"ref" help:"What actions take to mean this element, for as long as its document lasts."`
	Role    string            `json:"role" help:"Such as link, button or textbox."`
	Tag     string            `json:"tag"`
	Name    string            `json:"name,omitempty" help:"What a person would call it, such as its text or label."`
	Section string            `json:"section" help:"The path of the outline that it is under."`
	Frame   string            `json:"frame,omitempty" help:"The URL of its document, if that is in a frame."`
	Attrs   map[string]string `json:"attrs,omitempty" help:"The attributes that tell elements apart. value and checked are as they are now."`

	Element *dom.Node `json:"-"`
	// Heso says that heso lists this element too.
	Heso bool `json:"-"`
}

// Actions lists heso's actions in tree order, and then the other interactive elements. The list must not be changed.
func Actions(doc *dom.Document, refs *Refs) []Action {
	named, s := namedRefs(doc, refs), &refs.survey
	if s.actions == nil {
		s.actions = make([]Action, len(named))
		for i, found := range s.found {
			s.actions[i] = describe(found, named[i].Name, i < s.firstOther)
		}
	}
	return s.actions
}

// Names gives just the element and the name of each of Actions.
func Names(doc *dom.Document, refs *Refs) iter.Seq2[*dom.Node, string] {
	named, found := namedRefs(doc, refs), refs.survey.found
	return func(yield func(*dom.Node, string) bool) {
		for i := range named {
			if !yield(found[i].element, named[i].Name) {
				return
			}
		}
	}
}

// ActionRefs gives just the ref of each element of Actions.
func ActionRefs(doc *dom.Document, refs *Refs) map[*dom.Node]string {
	refs.Update(doc)
	listed := make(map[*dom.Node]string, len(refs.survey.found))
	for _, found := range refs.survey.found {
		listed[found.element] = found.ref
	}
	return listed
}

func namedRefs(doc *dom.Document, refs *Refs) []NamedRef {
	refs.Update(doc)
	s := &refs.survey
	if s.named == nil {
		s.named = make([]NamedRef, len(s.found))
		room := nameWords()
		for i, found := range s.found {
			s.named[i] = NamedRef{found.ref, room.nameOf(found.element)}
		}
	}
	return s.named
}

// Describe gives any elements as actions, with a new ref for each that has none.
func Describe(elements []*dom.Node, refs *Refs) []Action {
	type position struct {
		section string
		heso    bool
	}
	positions := make(map[*dom.Node]position, len(elements))
	for _, n := range elements {
		positions[n] = position{}
	}
	walked := map[*dom.Document]bool{}
	actions := make([]Action, len(elements))
	for i, n := range elements {
		if doc := n.Doc.Outermost(); !walked[doc] {
			walked[doc] = true
			walkPage(doc, func(found located, apart bool) {
				if _, wanted := positions[found.element]; wanted {
					positions[found.element] = position{found.section, !apart && hesoRole(found.element) != ""}
				}
			})
		}
		actions[i] = describe(located{n, cmp.Or(positions[n].section, "/"), refs.Assign(n)}, Name(n), positions[n].heso)
	}
	return actions
}

func describe(found located, name string, heso bool) Action {
	n := found.element
	action := Action{
		Ref: found.ref, Role: Role(n), Tag: n.Name, Name: name, Section: found.section,
		Attrs: shownAttrs(n), Element: n, Heso: heso,
	}
	if n.Doc.Container != nil {
		action.Frame = n.Doc.URL.WithoutFragment()
	}
	return action
}

func shownAttrs(n *dom.Node) (shown map[string]string) {
	show := func(name, value string) {
		if value = text.Collapse(value); value == "" {
			return
		}
		if shown == nil {
			shown = map[string]string{}
		}
		shown[name] = value
	}
	for _, a := range n.Attrs {
		switch a.Name {
		case "required", "disabled", "readonly", "multiple":
			show(a.Name, cmp.Or(strings.TrimSpace(a.Value), "true"))
		case "href", "type", "name", "placeholder", "alt", "title", "action", "method", "id", "target", "rel",
			"max", "min", "step", "pattern", "for":
			show(a.Name, a.Value)
		default:
			if strings.HasPrefix(a.Name, "aria-") && a.Name != "aria-label" {
				show(a.Name, a.Value)
			}
		}
	}
	show("value", shownValue(n))
	if forms.Checked(n) || !forms.IsCheckable(n) && n.HasAttr("checked") {
		show("checked", "true")
	}
	return shown
}

func shownValue(n *dom.Node) string {
	switch {
	case forms.Is(n, "password"):
		return ""
	case n.Tag == atom.Input && !forms.IsCheckable(n), n.Tag == atom.Textarea, n.Tag == atom.Select:
		return forms.Value(n)
	}
	return n.Attr("value")
}
