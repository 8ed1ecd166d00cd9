package dom

import (
	"iter"
	"slices"
	"weak"
)

// weakList lists things that need upkeep, without keeping them alive.
// Only what nothing can reach drops out, so a page cannot tell when that happens.
type weakList[T any] []weak.Pointer[T]

func (l *weakList[T]) add(item *T) {
	if len(*l) == cap(*l) {
		// Room for as many again keeps the cost of looking linear.
		*l = slices.DeleteFunc(*l, func(p weak.Pointer[T]) bool { return p.Value() == nil })
		*l = slices.Grow(*l, len(*l))
	}
	*l = append(*l, weak.Make(item))
}

// remove looks among the newest first.
func (l *weakList[T]) remove(item *T) {
	wanted := weak.Make(item)
	for i, p := range slices.Backward(*l) {
		if p == wanted {
			*l = slices.Delete(*l, i, i+1)
			return
		}
	}
}

// all goes from the newest to the oldest. The item just given may be removed meanwhile.
func (l weakList[T]) all() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for _, p := range slices.Backward(l) {
			if item := p.Value(); item != nil && !yield(item) {
				return
			}
		}
	}
}
