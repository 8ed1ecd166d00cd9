package selector

import (
	"slices"

	"github.com/hesod/hesod/engine/dom"
)

func (m *Matcher) has(l *List, anchor *dom.Node) bool {
	return slices.ContainsFunc(l.selectors, func(s *complexSelector) bool {
		if wideAnchors.Get(anchor) != nil {
			if found, sure := m.leadsToHolder(s.compounds, anchor); sure {
				return found
			}
		}
		before := m.searched
		found := m.leadsTo(s.compounds, anchor)
		if m.searched-before > longSearch {
			wideAnchors.Ensure(anchor)
		}
		return found
	})
}

// leadsTo follows a relative selector from left to right. Its answer does not
// depend on the anchor, so each element is asked once for each compound.
func (m *Matcher) leadsTo(chain []compound, from *dom.Node) bool {
	if len(chain) == 0 {
		return true
	}
	c := &chain[len(chain)-1]
	sideways := c.combinator == nextSibling || c.combinator == laterSibling
	if !sideways && from.FirstChild == nil && from.ShadowRoot() == nil {
		return false
	}
	q := question{c, from}
	if o, known := m.outcomes[q]; known {
		return o == matched
	}
	var found bool
	switch {
	case from == m.Host:
		found = !sideways && m.childLeadsTo(chain, from.ShadowRoot())
	case sideways:
		found = m.siblingLeadsTo(chain, from)
	default:
		shadow := from.OpenShadowRoot()
		found = m.childLeadsTo(chain, from) || m.piercing && shadow != nil && m.childLeadsTo(chain, shadow)
	}
	m.remember(q, outcomeOf(found))
	return found
}

// continuesAt reports whether el matches the chain's leftmost compound and leads to the rest.
func (m *Matcher) continuesAt(chain []compound, el *dom.Node) bool {
	last := len(chain) - 1
	m.searched++
	return m.matchesCompound(&chain[last], el) && m.leadsTo(chain[:last], el)
}

func (m *Matcher) childLeadsTo(chain []compound, parent *dom.Node) bool {
	deep := chain[len(chain)-1].combinator == descendant
	for el := parent.FirstChild; el != nil; el = el.NextSibling {
		if el.IsElement() && (m.continuesAt(chain, el) || deep && m.leadsTo(chain, el)) {
			return true
		}
	}
	return false
}

func (m *Matcher) siblingLeadsTo(chain []compound, from *dom.Node) (found bool) {
	c := &chain[len(chain)-1]
	end := sibling(from, true)
	if c.combinator == nextSibling {
		return end != nil && m.continuesAt(chain, end)
	}
	for seen := 1; end != nil; end, seen = sibling(end, true), seen+1 {
		if seen == longSearch {
			if holders, sure := holdersBeside(from, c, true); sure {
				found = slices.ContainsFunc(holders, func(el *dom.Node) bool { return m.continuesAt(chain, el) })
				break
			}
		}
		o, known := m.outcomes[question{c, end}]
		if found = known && o == matched || m.continuesAt(chain, end); found || known {
			break
		}
	}
	for passed := sibling(from, true); passed != end; passed = sibling(passed, true) {
		m.remember(question{c, passed}, outcomeOf(found))
	}
	return found
}
