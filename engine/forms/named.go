package forms

import (
	"maps"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
)

// Named lists the form's Elements that have this id or name. The caller must not change the list.
func Named(form *dom.Node, name string) []*dom.Node {
	return grouped(form, namedControls, groupKey{form, name})
}

var (
	pastNames   dom.Slot[map[string]*dom.Node] // on a form: what each name last reached
	reachedFrom dom.Slot[*dom.Node]            // on such an element: that form
)

// Property lists what script reaches by a name on a form: its controls, or else
// its images, or else the element that the name last reached, though it was renamed since.
func Property(form *dom.Node, name string) []*dom.Node {
	found, past := Named(form, name), pastNames.Ensure(form)
	if len(found) == 0 {
		found = imagesNamed(form, name)
	}
	switch former := (*past)[name]; {
	case len(found) == 1:
		if *past == nil {
			*past = map[string]*dom.Node{}
		}
		(*past)[name], *reachedFrom.Ensure(found[0]) = found[0], form
	case len(found) == 0 && former != nil && Owner(former) == form:
		return []*dom.Node{former}
	}
	return found
}

var images dom.Slot[*dom.Groups[string]]

// imagesNamed lists the images inside a form that have an id or name. Every use of a form's own members asks, so they are kept.
func imagesNamed(form *dom.Node, name string) []*dom.Node {
	groups := images.Ensure(form)
	if *groups == nil {
		*groups = dom.GroupBy(form.LiveElements("id name", func(n *dom.Node) bool { return n.Tag == atom.Img }), namesOf)
	}
	return (*groups).Of(name)
}

// forgetPastNames is for an element that may have left the forms that reached it.
func forgetPastNames(n *dom.Node) {
	if form := reachedFrom.Get(n); form != nil && *form != nil && Owner(n) != *form {
		maps.DeleteFunc(*pastNames.Ensure(*form), func(_ string, reached *dom.Node) bool { return reached == n })
		*form = nil
	}
}
