package model

import "github.com/hesod/hesod/engine/dom"

// located is an element and the path of the latest heading before it.
type located struct {
	element *dom.Node
	section string
	// ref is set in a survey.
	ref string
}

// survey holds a page's interactive elements, and what has been asked of them since its markup last changed.
type survey struct {
	// found has heso's elements in tree order, and from firstOther the rest.
	found      []located
	firstOther int

	named   []NamedRef
	actions []Action
	forms   []Form
	// refsAtForms is how many refs there were then, since a control is listed once it has one.
	refsAtForms int
}

func surveyOf(doc *dom.Document, sizeHint int) survey {
	heso, others := make([]located, 0, sizeHint), []located(nil)
	walkPage(doc, func(found located, apart bool) {
		switch hasRole := hesoRole(found.element) != ""; {
		case hasRole && !apart:
			heso = append(heso, found)
		case hasRole || isOtherInteractive(found.element):
			others = append(others, found)
		}
	})
	return survey{found: append(heso, others...), firstOther: len(heso)}
}

// walkSections visits the elements in the body and in its open shadow roots.
func walkSections(doc *dom.Document, visit func(found located, inShadow bool)) {
	body := doc.Body()
	if body == nil {
		return
	}
	sections := newHeadings()
	var below func(root *dom.Node)
	shadowOf := func(host *dom.Node) {
		if root := host.OpenShadowRoot(); root != nil {
			below(root)
		}
	}
	below = func(root *dom.Node) {
		walk(root, func(n *dom.Node) bool {
			if n.Type == dom.ElementNode {
				sections.startSection(n)
				visit(located{element: n, section: sections.current().Path}, root != body)
				shadowOf(n)
			}
			return true
		})
	}
	if body.StartsEditing() {
		visit(located{element: body, section: "/"}, false)
	}
	shadowOf(body)
	below(body)
}
