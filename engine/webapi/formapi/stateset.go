package formapi

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/selector"
)

// stateSet is a CustomStateSet: the names that :state() matches.
type stateSet struct {
	element *dom.Node
	// serials numbers the names in the order of their adding, so that an iterator keeps its place.
	serials []int
	added   int
}

func (s *stateSet) names() []string { return selector.StateOf(s.element).Custom }

// splice puts names in the place of those from one position up to another.
func (s *stateSet) splice(from, to int, names ...string) {
	s.serials = slices.Delete(s.serials, from, to)
	for range names {
		s.added++
		s.serials = append(s.serials, s.added)
	}
	selector.UpdateState(s.element, func(state *selector.State) { state.Custom = slices.Replace(state.Custom, from, to, names...) })
}

// cursor gives a function that gives each name in turn, those added meanwhile too.
func (s *stateSet) cursor() func() (string, bool) {
	last := 0
	return func() (string, bool) {
		i, _ := slices.BinarySearch(s.serials, last+1)
		if i == len(s.serials) {
			return "", false
		}
		last = s.serials[i]
		return s.names()[i], true
	}
}

func init() {
	bind.DefineFor[*stateSet](bind.Interface{Name: "CustomStateSet", Members: stateSetMembers})
}

func stateSetMembers() []bind.Member {
	iterate := func(method string, item func(name string) any) bind.Member {
		return bind.Method(method, 0, func(c bind.Call, s *stateSet) any {
			next := s.cursor()
			return c.Iterator(func(int) (any, bool) {
				name, ok := next()
				return item(name), ok
			})
		})
	}
	itself := func(name string) any { return name }
	return []bind.Member{
		bind.Getter("size", func(_ bind.Call, s *stateSet) any { return len(s.names()) }),
		bind.Method("has", 1, func(c bind.Call, s *stateSet) any { return slices.Contains(s.names(), c.String(0)) }),
		bind.Method("add", 1, func(c bind.Call, s *stateSet) any {
			if name := c.String(0); !slices.Contains(s.names(), name) {
				s.splice(len(s.serials), len(s.serials), name)
			}
			return s
		}),
		bind.Method("delete", 1, func(c bind.Call, s *stateSet) any {
			name := c.String(0)
			i := slices.Index(s.names(), name)
			if i >= 0 {
				s.splice(i, i+1)
			}
			return i >= 0
		}),
		bind.Void("clear", 0, func(_ bind.Call, s *stateSet) { s.splice(0, len(s.serials)) }),
		bind.Void("forEach", 1, func(c bind.Call, s *stateSet) {
			callback, next := c.Callback(0), s.cursor()
			for name, ok := next(); ok; name, ok = next() {
				c.Apply(callback, c.Arg(1), name, name, s)
			}
		}),
		iterate("keys", itself),
		iterate("values", itself),
		iterate("values", itself).Under(goja.SymIterator),
		iterate("entries", func(name string) any { return []string{name, name} }),
	}
}
