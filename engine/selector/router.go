package selector

import (
	"cmp"
	"slices"

	"github.com/hesod/hesod/internal/fifo"
)

// Router finds, among many indexes, the few that may match a subject. A page can have thousands of small sheets.
//
// Indexes are shared between documents and a router is not, so it files one by its keys
// only once asking each in turn has cost as much. The zero value has none.
type Router[T, V any] struct {
	// loose are those that are not filed, oldest first. The rest are under each of their keys, and in unkeyed if they have selectors with none.
	loose, unkeyed []*Stop[T, V]
	byKey          map[key][]*Stop[T, V]
	// filed counts the entries of those two, and left those whose stops have been removed.
	filed, left int
	// lost counts the loose ones that have been.
	lost int
	// spent counts the look-ups that filing would have spared.
	spent int
	added int
	found []*Stop[T, V]
}

// Stop is an index in a router, and what its owner keeps with it.
type Stop[T, V any] struct {
	Index *Index[T]
	Value V

	serial      int
	filed, gone bool
}

// Add takes in a new stop.
func (r *Router[T, V]) Add(stop *Stop[T, V]) {
	r.added++
	stop.serial, r.loose = r.added, append(r.loose, stop)
}

// Remove takes a stop out for good. Its entries are cleared away once such are half of all.
func (r *Router[T, V]) Remove(stop *Stop[T, V]) {
	if stop.gone = true; !stop.filed {
		if r.lost++; 2*r.lost > len(r.loose) {
			r.clearLoose()
		}
		return
	}
	if r.left += stop.Index.keyCount(); 2*r.left > r.filed {
		kept := map[key][]*Stop[T, V]{}
		for k, stops := range r.byKey {
			if stops = withoutGone(stops); len(stops) > 0 {
				kept[k] = stops
			}
		}
		r.byKey, r.unkeyed, r.filed, r.left = kept, withoutGone(r.unkeyed), r.filed-r.left, 0
	}
}

func (r *Router[T, V]) clearLoose() {
	if r.lost > 0 {
		r.loose, r.lost = withoutGone(r.loose), 0
	}
}

func withoutGone[T, V any](stops []*Stop[T, V]) []*Stop[T, V] {
	return slices.DeleteFunc(stops, func(stop *Stop[T, V]) bool { return stop.gone })
}

func (x *Index[T]) keyCount() int {
	count := len(x.buckets) + min(1, len(x.unkeyed))
	for _, pseudo := range x.pseudos {
		count += pseudo.keyCount()
	}
	return count
}

func (r *Router[T, V]) fileWhatPays() {
	const few, lookUpsPerKey = 8, 16
	r.clearLoose()
	r.spent += max(0, len(r.loose)-few)
	for len(r.loose) > few {
		stop := r.loose[0]
		keys := stop.Index.keyCount()
		if r.spent < lookUpsPerKey*keys {
			return
		}
		if r.byKey == nil {
			r.byKey = map[key][]*Stop[T, V]{}
		}
		r.spent, r.filed, stop.filed = r.spent-lookUpsPerKey*keys, r.filed+keys, true
		r.file(fifo.Shift(&r.loose), stop.Index)
	}
}

func (r *Router[T, V]) file(stop *Stop[T, V], x *Index[T]) {
	for k := range x.buckets {
		r.byKey[k] = append(r.byKey[k], stop)
	}
	if len(x.unkeyed) > 0 {
		r.unkeyed = append(r.unkeyed, stop)
	}
	for _, pseudo := range x.pseudos {
		r.file(stop, pseudo)
	}
}

// Route lists, oldest first, the stops whose index may match the subject or one of its pseudo-elements. The list holds until the next call.
func (r *Router[T, V]) Route(s *Subject) []*Stop[T, V] {
	r.fileWhatPays()
	if r.byKey == nil {
		return r.loose
	}
	r.unkeyed = withoutGone(r.unkeyed)
	found := append(r.found[:0], r.unkeyed...)
	for _, k := range s.keys {
		if stops := r.byKey[k]; len(stops) > 0 {
			if r.left > 0 {
				stops = withoutGone(stops)
				r.byKey[k] = stops
			}
			found = append(found, stops...)
		}
	}
	slices.SortFunc(found, func(a, b *Stop[T, V]) int { return cmp.Compare(a.serial, b.serial) })
	r.found = append(slices.Compact(found), r.loose...)
	return r.found
}
