package selector

import "slices"

// Router finds, in a list of indexes, the few that may match a subject. A page can have thousands of small sheets.
//
// Indexes are shared between documents and a router is not, so it files one by its keys
// only once asking each in turn has cost as much. The zero value is an empty list.
type Router[T any] struct {
	indexes []*Index[T]
	// The first filed indexes are listed, by position, under each of their keys, and in unkeyed if they have selectors with none.
	filed   int
	byKey   map[key][]int32
	unkeyed []int32
	// spent counts the look-ups that filing would have spared.
	spent int
	found []int32
}

// Add puts an index at the end of the list.
func (r *Router[T]) Add(x *Index[T]) { r.indexes = append(r.indexes, x) }

// Keep cuts the list to its first count indexes.
func (r *Router[T]) Keep(count int) {
	for ; r.filed > count; r.filed-- {
		x := r.indexes[r.filed-1]
		for k := range x.buckets {
			if list := r.byKey[k]; len(list) > 1 {
				r.byKey[k] = list[:len(list)-1]
			} else {
				delete(r.byKey, k)
			}
		}
		if len(x.unkeyed) > 0 {
			r.unkeyed = r.unkeyed[:len(r.unkeyed)-1]
		}
	}
	r.indexes = r.indexes[:count]
}

func (r *Router[T]) fileWhatPays() {
	const few, lookUpsPerKey = 8, 16
	r.spent += max(0, len(r.indexes)-r.filed-few)
	for ; len(r.indexes)-r.filed > few; r.filed++ {
		x := r.indexes[r.filed]
		cost := lookUpsPerKey * len(x.buckets)
		if r.spent < cost {
			return
		}
		if r.spent -= cost; r.byKey == nil {
			r.byKey = map[key][]int32{}
		}
		for k := range x.buckets {
			r.byKey[k] = append(r.byKey[k], int32(r.filed))
		}
		if len(x.unkeyed) > 0 {
			r.unkeyed = append(r.unkeyed, int32(r.filed))
		}
	}
}

// Route lists, in order, the positions of the indexes whose Match may find something. The list holds until the next call.
func (r *Router[T]) Route(s *Subject) []int32 {
	r.fileWhatPays()
	found := append(r.found[:0], r.unkeyed...)
	if r.filed > 0 {
		for _, k := range s.keys {
			found = append(found, r.byKey[k]...)
		}
		slices.Sort(found)
		found = slices.Compact(found)
	}
	for i := r.filed; i < len(r.indexes); i++ {
		found = append(found, int32(i))
	}
	r.found = found
	return found
}
