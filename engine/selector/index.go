package selector

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/dom"
)

// key is a hash of a tag, an id, a class or an attribute's name. It ignores
// case, so one index serves every mode; a collision only costs a failed match.
type key uint32

func keyOf(kind testKind, name string) key {
	const fnvOffset, fnvPrime = 2166136261, 16777619
	hash := key(fnvOffset + uint32(kind))
	for i := range len(name) {
		hash = (hash ^ key(name[i]|0x20)) * fnvPrime
	}
	return hash ^ hash>>16
}

// Filter is a Bloom filter of the tags, ids and classes of some elements.
type Filter [4]uint64

// AnyAncestors is the filter that rules nothing out.
func AnyAncestors() Filter {
	return Filter{math.MaxUint64, math.MaxUint64, math.MaxUint64, math.MaxUint64}
}

func (f *Filter) add(k key)      { f[k>>6&3] |= 1 << (k & 63) }
func (f *Filter) has(k key) bool { return f[k>>6&3]&(1<<(k&63)) != 0 }

func (f *Filter) covers(other *Filter) bool {
	return other[0]&^f[0]|other[1]&^f[1]|other[2]&^f[2]|other[3]&^f[3] == 0
}

// Subject is an element, prepared for look-ups in any number of indexes.
type Subject struct {
	el        *dom.Node
	keys      []key
	ancestors Filter
	// above is room for the keys of its ancestors.
	above []key
}

// Reset makes el the subject. The filter must hold at least its ancestors; it is returned with el added.
func (s *Subject) Reset(el *dom.Node, ancestors Filter) Filter {
	s.el, s.ancestors = el, ancestors
	s.keys = s.keys[:0]
	s.addNames(el)
	for _, k := range s.keys {
		ancestors.add(k)
	}
	for i := range el.Attrs {
		s.keys = append(s.keys, keyOf(byAttribute, el.Attrs[i].Name))
	}
	return ancestors
}

// addNames adds the keys of an element's tag, id and classes.
func (s *Subject) addNames(el *dom.Node) {
	s.keys = append(s.keys, keyOf(byTag, el.Name))
	for i := range el.Attrs {
		switch attr := &el.Attrs[i]; attr.Name {
		case "id":
			s.keys = append(s.keys, keyOf(byID, attr.Value))
		case "class":
			s.addClasses(attr.Value)
		}
	}
}

func (s *Subject) addClasses(list string) {
	start := 0
	for i := 0; i <= len(list); i++ {
		if i == len(list) || list[i] <= ' ' && dom.IsSpace(rune(list[i])) {
			if i > start {
				s.keys = append(s.keys, keyOf(byClass, list[start:i]))
			}
			start = i + 1
		}
	}
}

// Index holds the selectors of many rules, each a T, by what their subjects
// must have. Once filled, it can be shared by goroutines.
type Index[T any] struct {
	buckets map[key][]entry[T]
	crowds  map[key]*crowd[T]
	// present spares most look-ups in a small index.
	present                       Filter
	unkeyed, host, slotted, parts []entry[T]
	// pseudos has an index for the selectors of each other pseudo-element.
	pseudos map[string]*Index[T]
	size    int
}

type entry[T any] struct {
	ancestors Filter
	selector  *complexSelector
	rule      T
}

// Empty reports whether the index can match nothing.
func (x *Index[T]) Empty() bool { return x.size == 0 }

// Add files a rule under each selector in l.
func (x *Index[T]) Add(l *List, rule T) {
	for _, s := range l.selectors {
		e := entry[T]{s.requiredAncestors(), s, rule}
		switch {
		case s.pseudoElement == "slotted":
			x.slotted = append(x.slotted, e)
		case s.pseudoElement == "part":
			x.parts = append(x.parts, e)
		case s.pseudoElement != "":
			if x.pseudos == nil {
				x.pseudos = map[string]*Index[T]{}
			}
			if x.pseudos[s.pseudoElement] == nil {
				x.pseudos[s.pseudoElement] = &Index[T]{}
			}
			x.pseudos[s.pseudoElement].file(e)
		default:
			x.file(e)
		}
		x.size++
	}
}

func (x *Index[T]) file(e entry[T]) {
	subject := &e.selector.compounds[0]
	f, keyed := subject.rarestFeature()
	switch k := keyOf(f.kind, f.name); {
	case !keyed:
		x.unkeyed = append(x.unkeyed, e)
		if subject.canMatchHost() {
			x.host = append(x.host, e)
		}
	case !x.addToCrowd(k, e):
		if x.buckets == nil {
			x.buckets = map[key][]entry[T]{}
		}
		x.buckets[k] = append(x.buckets[k], e)
		x.present.add(k)
	}
}

func (c *compound) rarestFeature() (feature, bool) {
	if t := cmp.Or(c.find(byID), c.find(byClass)); t != nil {
		return feature{t.kind, t.name}, true
	}
	tag := c.find(byTag)
	// Frameworks scope a component's rules by an attribute with a name of its own, which is rarer than any tag.
	if t := c.find(byAttribute); t != nil && !t.attribute.namespace.written && (tag == nil || strings.ContainsAny(t.attribute.name, "-_")) {
		return feature{byAttribute, t.attribute.name}, true
	}
	if tag != nil {
		return feature{byTag, tag.name}, true
	}
	if t := c.find(byIs); t != nil && len(t.list.selectors) == 1 {
		return t.list.selectors[0].compounds[0].rarestFeature()
	}
	return feature{}, false
}

// ancestorTests yields what some ancestor of a match must pass.
func (s *complexSelector) ancestorTests() iter.Seq[*test] {
	return func(yield func(*test) bool) {
		for i, c := range s.compounds[1:] {
			if joint := s.compounds[i].combinator; joint != descendant && joint != child {
				continue
			}
			for j := range c.tests {
				if !yield(&c.tests[j]) {
					return
				}
			}
		}
	}
}

func (s *complexSelector) requiredAncestors() (f Filter) {
	for t := range s.ancestorTests() {
		if t.kind == byTag || t.kind == byID || t.kind == byClass {
			f.add(keyOf(t.kind, t.name))
		}
	}
	return f
}

// Match calls found for each selector that matches the subject, in no useful order.
func (x *Index[T]) Match(m *Matcher, s *Subject, found func(T, Specificity)) {
	try := func(entries []entry[T]) {
		for i := range entries {
			if e := &entries[i]; s.ancestors.covers(&e.ancestors) && m.matchChain(e.selector.compounds, s.el) == matched {
				found(e.rule, e.selector.specificity)
			}
		}
	}
	for _, k := range s.keys {
		if x.present.has(k) {
			if try(x.buckets[k]); x.crowds[k] != nil {
				x.crowds[k].offer(m, s, try)
			}
		}
	}
	try(x.unkeyed)
}

// MatchHost is Match for the matcher's host, seen from inside its shadow tree.
func (x *Index[T]) MatchHost(m *Matcher, found func(T, Specificity)) {
	matchEach(m, x.host, m.Host, found, func(*complexSelector) bool { return true })
}

// MatchSlotted is Match for the ::slotted() selectors of a slot that shows el.
func (x *Index[T]) MatchSlotted(m *Matcher, slot, el *dom.Node, found func(T, Specificity)) {
	matchEach(m, x.slotted, slot, found, func(s *complexSelector) bool { return m.matchesAny(s.slotted, el) })
}

// MatchPart is Match for the ::part() selectors of the host whose shadow tree el is in.
func (x *Index[T]) MatchPart(m *Matcher, host, el *dom.Node, found func(T, Specificity)) {
	lacks := func(part string) bool { return !dom.HasToken(el.Attr("part"), part) }
	matchEach(m, x.parts, host, found, func(s *complexSelector) bool { return !slices.ContainsFunc(s.parts, lacks) })
}

// MatchPseudo is Match for the selectors of one of the subject's pseudo-elements.
func (x *Index[T]) MatchPseudo(m *Matcher, s *Subject, name string, found func(T, Specificity)) {
	if pseudo := x.pseudos[name]; pseudo != nil {
		pseudo.Match(m, s, found)
	}
}

func matchEach[T any](m *Matcher, entries []entry[T], origin *dom.Node, found func(T, Specificity), also func(*complexSelector) bool) {
	for _, e := range entries {
		if also(e.selector) && m.matchChain(e.selector.compounds, origin) == matched {
			found(e.rule, e.selector.specificity)
		}
	}
}
