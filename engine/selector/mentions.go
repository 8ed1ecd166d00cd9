package selector

import (
	"iter"
	"maps"
	"slices"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/internal/deque"
)

// Mentions files the selectors of an index by each id, class and attribute that they test, on any element.
// It tells which elements may match other rules after a change of attributes. It can be shared by goroutines.
type Mentions[T any] map[key][]mention[T]

type mention[T any] struct {
	*entry[T]
	// ofSubject says that only the subject itself is tested for it.
	ofSubject bool
}

// entries yields all but those for pseudo-elements that are not in the tree.
func (x *Index[T]) entries() iter.Seq[*entry[T]] {
	lists := [][]entry[T]{x.unkeyed, x.slotted, x.parts}
	for _, bucket := range x.buckets {
		lists = append(lists, bucket)
	}
	for _, c := range x.crowds {
		lists = slices.AppendSeq(append(lists, c.all), maps.Values(c.byAttribute))
	}
	return func(yield func(*entry[T]) bool) {
		for _, list := range lists {
			for i := range list {
				if !yield(&list[i]) {
					return
				}
			}
		}
	}
}

// Mentions goes through all of a filled index.
func (x *Index[T]) Mentions() Mentions[T] {
	all := Mentions[T]{}
	for e := range x.entries() {
		w := testWalk{visit: func(t *test, ofSubject bool) {
			k := keyOf(t.kind, t.name)
			if t.kind == byAttribute {
				k = keyOf(byAttribute, t.attribute.name)
			} else if t.kind != byID && t.kind != byClass {
				return
			}
			all[k] = append(all[k], mention[T]{e, ofSubject})
		}}
		w.selector(e.selector, e.selector.pseudoElement == "")
	}
	return all
}

// testWalk goes through the tests of a selector and of those inside it.
type testWalk struct {
	visit func(t *test, ofSubject bool)
	// combined says that one of them has a combinator.
	combined bool
	// seen is for nested rules, each level of which may name the one above many times.
	seen map[nestedList]bool
}

type nestedList struct {
	*List
	ofSubject bool
}

func (w *testWalk) selector(s *complexSelector, ofSubject bool) {
	w.list(s.slotted, false)
	w.combined = w.combined || len(s.compounds) > 1
	for i, c := range s.compounds {
		for j := range c.tests {
			t, own := &c.tests[j], ofSubject && i == 0
			w.visit(t, own)
			w.list(t.list, own && (t.kind == byIs || t.kind == byNot))
		}
	}
}

func (w *testWalk) list(l *List, ofSubject bool) {
	if l == nil || w.seen[nestedList{l, ofSubject}] {
		return
	}
	if w.seen == nil {
		w.seen = map[nestedList]bool{}
	}
	w.seen[nestedList{l, ofSubject}] = true
	for _, s := range l.selectors {
		w.selector(s, ofSubject)
	}
}

// Change is how an element's attributes differ from what they were.
type Change struct {
	// Names lists the attributes that differ.
	Names []string

	el *dom.Node
	// differing are the keys that it has gained, lost or has another value for, and held all that it has or had.
	differing, held []key
}

// ChangeOf compares an element's attributes with its former ones.
func ChangeOf(el *dom.Node, former []dom.Attr) *Change {
	c := &Change{el: el}
	before := &dom.Node{Name: el.Name, Attrs: former}
	for _, side := range [...]*dom.Node{el, before} {
		var s Subject
		s.Reset(side, Filter{})
		c.held = append(c.held, s.keys...)
	}
	for _, attr := range deque.Differing(el.Attrs, former) {
		c.Names, c.differing = append(c.Names, attr.Name), append(c.differing, keyOf(byAttribute, attr.LocalName()))
		if attr.Name == "id" {
			c.differing = append(c.differing, keyOf(byID, attr.Value))
		}
	}
	for _, class := range deque.Differing(dom.Tokens(el.Attr("class")), dom.Tokens(before.Attr("class"))) {
		c.differing = append(c.differing, keyOf(byClass, class))
	}
	return c
}

func (c *Change) mayMatch(subject *compound) bool {
	return !slices.ContainsFunc(subject.tests, func(t test) bool {
		return (t.kind == byTag || t.kind == byID || t.kind == byClass) && !slices.Contains(c.held, keyOf(t.kind, t.name))
	})
}

// Reach calls found, in no useful order, with each rule that a change may have put on or off, and the elements of
// its tree where. It leaves out what pseudo-classes make of attributes. It fails if found does, or it cannot tell.
func (all Mentions[T]) Reach(c *Change, found func(rule T, elements []*dom.Node) bool) bool {
	for _, k := range c.differing {
		for _, m := range all[k] {
			subject := &m.selector.compounds[0]
			if m.selector.pseudoElement != "" || c.mayMatch(subject) && !found(m.rule, []*dom.Node{c.el}) {
				return false
			}
			if m.ofSubject {
				continue
			}
			if holders := holdersOf(c.el.Root(), subject); holders == nil || !found(m.rule, holders.Nodes()) {
				return false
			}
		}
	}
	return true
}
