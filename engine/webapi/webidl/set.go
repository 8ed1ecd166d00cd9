package webidl

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
)

// Set is the items of a setlike interface, in the order of their adding.
type Set[V comparable] struct {
	// Items must be changed only by script.
	Items []V
	// Changed, if not nil, is called after each change.
	Changed func()
	// serials numbers the items, so that an iterator keeps its place as others come and go.
	serials []int
	added   int
}

// splice puts items in the place of those from one position up to another.
func (s *Set[V]) splice(from, to int, items ...V) {
	s.Items, s.serials = slices.Replace(s.Items, from, to, items...), slices.Delete(s.serials, from, to)
	for range items {
		s.added++
		s.serials = append(s.serials, s.added)
	}
	if s.Changed != nil {
		s.Changed()
	}
}

// cursor gives a function that gives each item in turn, those added meanwhile too.
func (s *Set[V]) cursor() func() (V, bool) {
	last := 0
	return func() (item V, ok bool) {
		i, _ := slices.BinarySearch(s.serials, last+1)
		if i == len(s.serials) {
			return item, false
		}
		last = s.serials[i]
		return s.Items[i], true
	}
}

// Setlike is the members of a setlike<V>; convert makes a V of argument 0.
func Setlike[T any, V comparable](of func(T) *Set[V], convert func(bind.Call) V) []bind.Member {
	find := func(c bind.Call, self T) (V, int) {
		item := convert(c)
		return item, slices.Index(of(self).Items, item)
	}
	iterate := func(name string, shown func(V) any) bind.Member {
		return bind.Method(name, 0, func(c bind.Call, self T) any {
			next := of(self).cursor()
			return c.Iterator(func(int) (any, bool) {
				item, ok := next()
				return shown(item), ok
			})
		})
	}
	itself := func(item V) any { return item }
	return []bind.Member{
		bind.Getter("size", func(_ bind.Call, self T) any { return len(of(self).Items) }),
		bind.Method("has", 1, func(c bind.Call, self T) any {
			_, i := find(c, self)
			return i >= 0
		}),
		bind.Method("add", 1, func(c bind.Call, self T) any {
			if item, i := find(c, self); i < 0 {
				of(self).splice(len(of(self).Items), len(of(self).Items), item)
			}
			return self
		}),
		bind.Method("delete", 1, func(c bind.Call, self T) any {
			_, i := find(c, self)
			if i >= 0 {
				of(self).splice(i, i+1)
			}
			return i >= 0
		}),
		bind.Void("clear", 0, func(_ bind.Call, self T) { of(self).splice(0, len(of(self).Items)) }),
		bind.Void("forEach", 1, func(c bind.Call, self T) {
			callback, next := c.Callback(0), of(self).cursor()
			for item, ok := next(); ok; item, ok = next() {
				c.Apply(callback, c.Arg(1), item, item, self)
			}
		}),
		iterate("keys", itself),
		iterate("values", itself),
		iterate("values", itself).Under(goja.SymIterator),
		iterate("entries", func(item V) any { return []V{item, item} }),
	}
}
