// Package weaklist lists things that need upkeep, such as a node's ranges, without keeping them alive.
//
// Only what nothing else can reach drops out. Provided that its upkeep affects
// nothing but itself, nobody can tell when that happens.
package weaklist

import (
	"iter"
	"slices"
	"weak"
)

// List is ready for use when it is nil.
type List[T any] []weak.Pointer[T]

// Add appends an item.
func (l *List[T]) Add(item *T) {
	if len(*l) == cap(*l) {
		// Room for as many again keeps the cost of looking linear.
		*l = slices.DeleteFunc(*l, func(p weak.Pointer[T]) bool { return p.Value() == nil })
		*l = slices.Grow(*l, len(*l))
	}
	*l = append(*l, weak.Make(item))
}

// Remove looks among the newest first.
func (l *List[T]) Remove(item *T) {
	wanted := weak.Make(item)
	for i, p := range slices.Backward(*l) {
		if p == wanted {
			*l = slices.Delete(*l, i, i+1)
			return
		}
	}
}

// All goes from the newest to the oldest. The item just given may be removed meanwhile.
func (l List[T]) All() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for _, p := range slices.Backward(l) {
			if item := p.Value(); item != nil && !yield(item) {
				return
			}
		}
	}
}
