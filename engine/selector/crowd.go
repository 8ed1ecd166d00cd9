package selector

import "slices"

// crowded is the size from which a bucket's further selectors are filed by something more that they need.
const crowded = 128

// A crowd holds selectors of one subject by what sets them apart: an id or class
// of an ancestor, as in `.a span`, or an attribute, as in `.row[data-v-1]` and `[data-k="2"]`.
type crowd[T any] struct {
	// all is those in byAncestor.
	all                     []entry[T]
	byAncestor, byAttribute map[key][]entry[T]
}

func (s *complexSelector) ancestorKey() (key, bool) {
	for t := range s.ancestorTests() {
		if t.kind == byID || t.kind == byClass {
			return keyOf(t.kind, t.name), true
		}
	}
	return 0, false
}

func valueKey(name, value string) key { return keyOf(byAttribute, name) ^ keyOf(byPredicate, value) }

// attributeKey is that of the name, or of the name and value, of the subject's last attribute.
func (s *complexSelector) attributeKey() (key, bool) {
	for _, t := range slices.Backward(s.compounds[0].tests) {
		switch a := t.attribute; {
		case t.kind != byAttribute || a.namespace.written:
		case a.operator == '=':
			return valueKey(a.name, a.value), true
		default:
			return keyOf(byAttribute, a.name), true
		}
	}
	return 0, false
}

// addToCrowd reports whether the entry belongs in the crowd of its subject's key, and puts it there.
func (x *Index[T]) addToCrowd(subject key, e entry[T]) bool {
	if len(x.buckets[subject]) < crowded {
		return false
	}
	ancestor, hasAncestor := e.selector.ancestorKey()
	attribute, hasAttribute := e.selector.attributeKey()
	if !hasAncestor && !hasAttribute {
		return false
	}
	if x.crowds == nil {
		x.crowds = map[key]*crowd[T]{}
	}
	if x.crowds[subject] == nil {
		x.crowds[subject] = &crowd[T]{byAncestor: map[key][]entry[T]{}, byAttribute: map[key][]entry[T]{}}
	}
	if c := x.crowds[subject]; hasAncestor {
		c.all, c.byAncestor[ancestor] = append(c.all, e), append(c.byAncestor[ancestor], e)
	} else {
		c.byAttribute[attribute] = append(c.byAttribute[attribute], e)
	}
	return true
}

// offer hands try the entries that the subject's attributes and ancestors call for, or all, if those are the fewer to go through.
func (c *crowd[T]) offer(m *Matcher, s *Subject, try func([]entry[T])) {
	for i := 0; i < len(s.el.Attrs) && len(c.byAttribute) > 0; i++ {
		attr := &s.el.Attrs[i]
		try(c.byAttribute[keyOf(byAttribute, attr.Name)])
		try(c.byAttribute[valueKey(attr.Name, attr.Value)])
	}
	const entriesPerKey = 8 // ruling out so many by the filter costs about what one key does
	above := Subject{keys: s.above[:0]}
	for a := m.parent(s.el); a != nil; a = m.parent(a) {
		if above.addNames(a); len(above.keys)*entriesPerKey > len(c.all) {
			s.above = above.keys
			try(c.all)
			return
		}
	}
	slices.Sort(above.keys)
	s.above = slices.Compact(above.keys)
	for _, k := range s.above {
		try(c.byAncestor[k])
	}
}
