package selector

import (
	"github.com/hesod/hesod/engine/dom"
)

// Matcher holds what matches against one state of a tree can share. The zero
// value is ready; start afresh whenever the tree has changed.
type Matcher struct {
	// Host is the host of the shadow tree that the selectors belong to, if any.
	Host *dom.Node
	// Roamed is set by a match that depended on more than the focus and the pointer, and the names and attributes of an element and its ancestors.
	Roamed bool

	scope    *dom.Node
	piercing bool
	ordinals map[placed]int
	outcomes map[question]outcome
	// lastPlaced has the ordinal lastOrdinal.
	lastPlaced  placed
	lastOrdinal int
	// placesAsked counts the ordinals that were not among the first few siblings.
	placesAsked int
	// searched counts the elements that :has() has looked at.
	searched int
}

// question is a *List or a *compound, asked about an element.
type question struct {
	about any
	el    *dom.Node
}

// outcome is a match, or a failure and how far it reaches.
type outcome uint8

const (
	matched outcome = iota
	failsHere
	failsForSiblings
	failsForAncestors
)

func outcomeOf(matches bool) outcome {
	if matches {
		return matched
	}
	return failsHere
}

func matcherAt(scope *dom.Node) Matcher { return Matcher{scope: scope, Host: scope.Root().Host()} }

func (m *Matcher) remember(q question, o outcome) outcome {
	if m.outcomes == nil {
		m.outcomes = map[question]outcome{}
	}
	m.outcomes[q] = o
	return o
}

func (m *Matcher) matchesAny(l *List, el *dom.Node) bool {
	for _, s := range l.selectors {
		if s.pseudoElement == "" && m.matchChain(s.compounds, el) == matched {
			return true
		}
	}
	return false
}

// matchesNested remembers its answers, or each level of nesting would multiply the work.
func (m *Matcher) matchesNested(l *List, el *dom.Node) bool {
	if !l.costly {
		return m.matchesAny(l, el)
	}
	q := question{l, el}
	o, known := m.outcomes[q]
	if known {
		m.Roamed = true // it may have, the first time
	} else {
		o = m.remember(q, outcomeOf(m.matchesAny(l, el)))
	}
	return o == matched
}

func (m *Matcher) matchChain(chain []compound, el *dom.Node) outcome {
	if !m.matchesCompound(&chain[0], el) {
		return failsHere
	}
	if len(chain) == 1 {
		return matched
	}
	switch rest := chain[1:]; chain[0].combinator {
	case descendant:
		for a := m.parent(el); a != nil; a = m.parent(a) {
			if o := m.matchChain(rest, a); o == matched || o == failsForAncestors {
				return o
			}
		}
		return failsForAncestors
	case child:
		parent := m.parent(el)
		if parent == nil {
			return failsForAncestors
		}
		if o := m.matchChain(rest, parent); o != failsHere {
			return o
		}
		return failsForSiblings
	case nextSibling:
		if previous := m.previous(el); previous != nil {
			return m.matchChain(rest, previous)
		}
		return failsForSiblings
	default:
		return m.matchEarlierSiblings(chain, el)
	}
}

// matchEarlierSiblings remembers the end of a long search, where that of a later sibling can stop.
func (m *Matcher) matchEarlierSiblings(chain []compound, el *dom.Node) outcome {
	o, seen := failsHere, 0
	for s := m.previous(el); s != nil && o == failsHere; s = m.previous(s) {
		if seen++; seen == longSearch {
			if holders, sure := holdersBeside(el, &chain[1], false); sure {
				for i := len(holders) - 1; i >= 0 && o == failsHere; i-- {
					o = m.matchChain(chain[1:], holders[i])
				}
				break
			}
		}
		if o = m.matchChain(chain[1:], s); o == failsHere {
			if known, ok := m.outcomes[question{&chain[0], s}]; ok {
				o = known
			}
		}
	}
	if o == failsHere {
		o = failsForSiblings
	}
	if seen > narrow {
		m.remember(question{&chain[0], el}, o)
	}
	return o
}

func (m *Matcher) parent(el *dom.Node) *dom.Node {
	parent := el.Parent
	switch {
	case parent == nil || el == m.Host:
		return nil
	case parent.Type == dom.ElementNode:
		return parent
	case m.piercing || parent.Host() == m.Host:
		return parent.Host()
	}
	return nil
}

func (m *Matcher) previous(el *dom.Node) *dom.Node {
	if m.Roamed = true; el == m.Host {
		return nil
	}
	return sibling(el, false)
}

func (m *Matcher) matchesCompound(c *compound, el *dom.Node) bool {
	if el == m.Host && !c.canMatchHost() {
		return false
	}
	for i := range c.tests {
		if !m.passes(&c.tests[i], el) {
			return false
		}
	}
	return true
}

// canMatchHost reports whether c names the host, which has no other features from inside its shadow tree.
func (c *compound) canMatchHost() (named bool) {
	for i := range c.tests {
		switch c.tests[i].kind {
		case byHost, byHostContext, byIs:
			named = true
		case byHas:
		default:
			return false
		}
	}
	return named
}

func (m *Matcher) passes(t *test, el *dom.Node) bool {
	switch t.kind {
	case byTag:
		if el.Tag != 0 && !el.Doc.XML {
			return el.Name == t.lower
		}
		return el.Name == t.name || !el.Doc.XML && len(el.Name) == len(t.name) && dom.Lower(el.Name) == t.lower
	case byID:
		if el.Doc.Mode == dom.Quirks {
			return dom.Lower(el.Attr("id")) == t.lower
		}
		return el.Attr("id") == t.name
	case byClass:
		if el.Doc.Mode == dom.Quirks {
			return dom.HasToken(dom.Lower(el.Attr("class")), t.lower)
		}
		return dom.HasToken(el.Attr("class"), t.name)
	case byAttribute:
		return t.attribute.matches(el)
	case byPredicate:
		m.Roamed = m.Roamed || t.reach.roamsFrom(el)
		return t.predicate(el)
	case byPosition:
		m.Roamed = true
		return m.isAt(t.position, el)
	case byIs:
		return m.matchesNested(t.list, el)
	case byNot:
		return !m.matchesNested(t.list, el)
	case byHas:
		m.Roamed = true
		return m.has(t.list, el)
	case byScope:
		return el == m.scope || (m.scope == nil || m.scope.Type == dom.DocumentNode) && isRoot(el)
	default:
		return el == m.Host && (t.list == nil || hostMatches(t, el))
	}
}

// hostMatches judges the argument of :host() or :host-context() from outside the shadow tree.
func hostMatches(t *test, host *dom.Node) bool {
	var outside Matcher
	for el := host; el != nil; el = el.FlatParent() {
		if el.IsElement() && outside.matchesAny(t.list, el) {
			return true
		}
		if t.kind == byHost {
			break
		}
	}
	return false
}
