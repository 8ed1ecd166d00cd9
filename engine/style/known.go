package style

import (
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
)

// known is what has been computed for one element. Most of it depends only on the sheets and on the
// attributes of the element and its ancestors, and so outlives changes elsewhere: a loop that writes
// to a row and measures it does not style the whole way up from that row each time.
type known struct {
	el      *dom.Node
	scope   *scope
	box     *Box
	cascade *cascade
	derived any
	// fleeting says that it depends on more than that, and goes with any change.
	fleeting bool
	depth    int
	// These link it to what it inherits from and to its heirs, which go when it does.
	parent, firstHeir, prev, next *known
}

// memory holds what is known of a document's elements.
type memory struct {
	elements map[*dom.Node]*known
	fleeting []*known
	deepest  int
}

// knownOf gives the record of a connected element, after those of its ancestors.
func (s *Styles) knownOf(el *dom.Node) *known {
	if k := s.elements[el]; k != nil {
		return k
	}
	k := &known{el: el}
	if above := styleParent(el); above != nil {
		parent := s.knownOf(above)
		k.parent, k.depth, k.next, parent.firstHeir = parent, parent.depth+1, parent.firstHeir, k
		if k.next != nil {
			k.next.prev = k
		}
	}
	if k.parent != nil && k.parent.el == el.Parent {
		k.scope = k.parent.scope
	} else {
		k.scope = s.scopeOf(el.Root())
	}
	if s.elements == nil {
		s.elements = map[*dom.Node]*known{}
	}
	s.elements[el], s.deepest = k, max(s.deepest, k.depth)
	s.markFleeting(k, hasFleetingDefaults(el))
	return k
}

// hasFleetingDefaults reports whether, with no rule at all, el's style depends on its siblings, content, state or slot.
func hasFleetingDefaults(el *dom.Node) bool {
	dir, directed := el.LookupAttr("dir")
	return directed && dir != "ltr" && dir != "rtl" || el.HasAttr("popover") || el.Tag == atom.Dialog ||
		el.Parent.Tag == atom.Details || el.Parent.NS == dom.MathML || el.Shadow() != nil || el.Parent.Shadow() != nil
}

func (m *memory) markFleeting(k *known, fleeting bool) {
	if fleeting && !k.fleeting {
		k.fleeting, m.fleeting = true, append(m.fleeting, k)
	}
}

// forget drops what is known of el and of all that inherits from it.
func (m *memory) forget(el *dom.Node) {
	k := m.elements[el]
	if k == nil {
		return
	}
	for k.firstHeir != nil {
		m.forget(k.firstHeir.el)
	}
	if k.next != nil {
		k.next.prev = k.prev
	}
	if k.prev != nil {
		k.prev.next = k.next
	} else if k.parent != nil {
		k.parent.firstHeir = k.next
	}
	delete(m.elements, el)
}

// age keeps, after a change, only what still holds. What is worth its memory is a line of ancestors, not every row of a list.
func (m *memory) age() {
	const few = 256
	if len(m.elements) > few+2*m.deepest {
		*m = memory{}
	}
	for _, k := range m.fleeting {
		m.forget(k.el)
	}
	m.fleeting = nil
}

// Derived gives a place for a T that follows from the styles of a connected element and its ancestors alone.
// It is the zero T again whenever those may have changed. Only one type can be kept.
func Derived[T any](s *Styles, el *dom.Node) *T {
	s.refresh()
	k := s.knownOf(el)
	if k.derived == nil {
		k.derived = new(T)
	}
	return k.derived.(*T)
}
