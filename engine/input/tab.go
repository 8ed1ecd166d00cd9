package input

import (
	"cmp"
	"math"
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
)

// tab moves focus to the next stop after from, or to none at the end of the document.
func tab(from *dom.Node, backward bool) {
	stops := appendTabStops(nil, from.Doc.Root, from)
	slices.SortStableFunc(stops, func(a, b *dom.Node) int { return cmp.Compare(tabRank(a), tabRank(b)) })
	if backward {
		slices.Reverse(stops)
	}
	stops = stops[slices.Index(stops, from)+1:]
	next := slices.IndexFunc(stops, func(el *dom.Node) bool { return takesTab(el, from) })
	if next < 0 {
		moveFocus(from.Doc, nil)
		return
	}
	if to := stops[next]; to.Tag == atom.Input && forms.IsTextField(to) {
		selectAll(to)
	}
	moveFocus(from.Doc, stops[next])
}

func tabRank(el *dom.Node) int {
	if index, _ := tabIndex(el); index > 0 {
		return index
	}
	return math.MaxInt
}

// appendTabStops lists the stops below parent as they are rendered, and from among them to mark its place.
func appendTabStops(stops []*dom.Node, parent, from *dom.Node) []*dom.Node {
	for el := range parent.FlatChildren() {
		if !el.IsElement() {
			continue
		}
		if el == from && el != el.Doc.Body() || isTabStop(el) {
			stops = append(stops, el)
		}
		stops = appendTabStops(stops, el, from)
	}
	return stops
}

func isTabStop(el *dom.Node) bool {
	index, explicit := tabIndex(el)
	return index >= 0 && (explicit || tabbableByDefault(el))
}

// takesTab reports whether a stop is in use. That takes its style, so it is asked only of the next few.
func takesTab(el, from *dom.Node) bool {
	if forms.Is(el, "radio") {
		// A group is one stop.
		checked := forms.CheckedRadio(el)
		if checked != nil && checked != el || forms.Is(from, "radio") && forms.RadioGroup(from)[0] == forms.RadioGroup(el)[0] {
			return false
		}
	}
	return Focusable(el)
}
