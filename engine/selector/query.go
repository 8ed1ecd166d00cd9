package selector

import (
	"iter"
	"slices"

	"github.com/hesod/hesod/engine/dom"
)

// Matches reports whether el is an element that the list selects.
func (l *List) Matches(el *dom.Node) bool {
	if !el.IsElement() {
		return false
	}
	m := matcherAt(el)
	return m.matchesAny(l, el)
}

// Closest is the nearest of el and its ancestors that the list selects, or nil.
func (l *List) Closest(el *dom.Node) *dom.Node {
	m := matcherAt(el)
	for ; el.IsElement(); el = el.Parent {
		if m.matchesAny(l, el) {
			return el
		}
	}
	return nil
}

// First is the first element below root that the list selects, or nil.
func (l *List) First(root *dom.Node) *dom.Node {
	for el := range l.below(root) {
		return el
	}
	return nil
}

// All lists the elements below root that the list selects, in tree order.
func (l *List) All(root *dom.Node) []*dom.Node { return slices.Collect(l.below(root)) }

func (l *List) below(root *dom.Node) iter.Seq[*dom.Node] {
	return func(yield func(*dom.Node) bool) {
		m := matcherAt(root)
		top, alone := l.narrowed(root, (*dom.Node).Contains)
		for el := top; el != nil; el = el.Next(top) {
			if el != root && el.Type == dom.ElementNode && m.matchesAny(l, el) && !yield(el) || alone {
				return
			}
		}
	}
}

// AllDeep is All that also looks inside open shadow roots, where a host counts
// as the parent of its shadow tree.
func (l *List) AllDeep(root *dom.Node) []*dom.Node { return slices.Collect(l.Deep(root)) }

// Deep yields the elements of AllDeep as it finds them.
func (l *List) Deep(root *dom.Node) iter.Seq[*dom.Node] {
	return func(yield func(*dom.Node) bool) {
		m := Matcher{scope: root, piercing: true}
		top, alone := l.narrowed(root, openlyContains)
		walkOpen(top, func(el *dom.Node) bool { return (el == root || !m.matchesAny(l, el) || yield(el)) && !alone })
	}
}

// walkOpen visits the elements at and below top, through open shadow roots, for as long as visit says so.
func walkOpen(top *dom.Node, visit func(*dom.Node) bool) bool {
	for n := top; n != nil; n = n.Next(top) {
		if n.IsElement() && (!visit(n) || !walkOpen(n.OpenShadowRoot(), visit)) {
			return false
		}
	}
	return true
}

func openlyContains(root, n *dom.Node) bool {
	for n != root && (n.Parent != nil || n.Host() != nil && !n.Shadow().Closed) {
		n = n.ParentOrHost()
	}
	return n == root
}

// narrowed gives the part of root that holds every match, by an id that the subject or an
// ancestor must have: nil if there is no match, and with alone, just that one element.
func (l *List) narrowed(root *dom.Node, contains func(root, n *dom.Node) bool) (top *dom.Node, alone bool) {
	if len(l.selectors) != 1 || !root.Connected() || root.Doc.Mode == dom.Quirks {
		return root, false
	}
	for i, c := range l.selectors[0].compounds {
		if t := c.find(byID); t != nil {
			switch holders := root.Doc.ElementsWithID(t.name); {
			case len(holders) == 0:
				return nil, false
			case len(holders) == 1 && contains(root, holders[0]):
				return holders[0], i == 0
			case len(holders) == 1 && i == 0:
				return nil, false
			}
		}
		if c.combinator != descendant && c.combinator != child {
			break
		}
	}
	return root, false
}
