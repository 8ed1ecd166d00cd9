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
	// derived is for [Derived], and subtree for [Keep].
	derived, subtree any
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
	// held is how many more elements are worth their memory, for the next heldFor changes.
	held, heldFor int
	// hasSubtrees says that [Keep] has been called.
	hasSubtrees bool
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
	if k := m.elements[el]; k != nil {
		m.forgetSubtrees(k.parent)
		m.drop(k)
	}
}

// forgetSubtrees is for a change below k, which may be nil.
func (m *memory) forgetSubtrees(k *known) {
	for ; k != nil && m.hasSubtrees; k = k.parent {
		k.subtree = nil
	}
}

func (m *memory) drop(k *known) {
	for k.firstHeir != nil {
		m.drop(k.firstHeir)
	}
	if k.next != nil {
		k.next.prev = k.prev
	}
	if k.prev != nil {
		k.prev.next = k.next
	} else if k.parent != nil {
		k.parent.firstHeir = k.next
	}
	delete(m.elements, k.el)
}

// age keeps, after a change, only what still holds. What is worth its memory is a line of ancestors, not every row of a list.
func (m *memory) age() {
	const few = 256
	if m.heldFor--; m.heldFor < 0 {
		m.held = 0
	}
	if len(m.elements)-m.held > few+2*m.deepest {
		*m = memory{}
	}
	for _, k := range m.fleeting {
		m.forget(k.el)
	}
	m.fleeting = nil
}

// Hold is for a caller that reads up to so many elements after every change. What holds of them then outlives the next few.
func (s *Styles) Hold(elements int) {
	const changes = 64
	s.held, s.heldFor = max(s.held, elements), changes
}

// Derived gives a place for a T that follows from the styles of a connected element and its ancestors alone.
// It is the zero T again whenever those may have changed. Only one type can be kept.
func Derived[T any](s *Styles, el *dom.Node) *T {
	s.refresh()
	return ensure[T](&s.knownOf(el).derived)
}

// Keep is [Derived] for a T that also follows from the children, and the styles that have been read, of all below the element.
func Keep[T any](s *Styles, el *dom.Node) *T {
	s.refresh()
	s.hasSubtrees = true
	return ensure[T](&s.knownOf(el).subtree)
}

// Kept gives what [Keep] has given, if that still holds, and else nil.
func Kept[T any](s *Styles, el *dom.Node) *T {
	s.refresh()
	kept, _ := s.knownOf(el).subtree.(*T)
	return kept
}

func ensure[T any](place *any) *T {
	if *place == nil {
		*place = new(T)
	}
	return (*place).(*T)
}
