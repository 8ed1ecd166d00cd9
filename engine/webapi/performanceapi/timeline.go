package performanceapi

import (
	"cmp"
	"slices"

	"github.com/hesod/hesod/engine/bind"
)

// timeline is a list of entries that script can search. They are kept by kind and then by name, as they are cleared.
type timeline struct {
	kinds map[string]map[string][]listed
	added int
}

// listed is an entry with its place in the order of adding.
type listed struct {
	*entry
	place int
}

func (t *timeline) add(e *entry) {
	if t.kinds == nil {
		t.kinds = map[string]map[string][]listed{}
	}
	if t.kinds[e.kind] == nil {
		t.kinds[e.kind] = map[string][]listed{}
	}
	t.added++
	t.kinds[e.kind][e.name] = append(t.kinds[e.kind][e.name], listed{e, t.added})
}

// clear drops the entries of a kind: those with the name in argument 0, or all.
func (t *timeline) clear(c bind.Call, kind string) {
	if c.Has(0) {
		name := c.String(0)
		delete(t.kinds[kind], name)
	} else {
		delete(t.kinds, kind)
	}
}

// ofKind lists entries in no order.
func (t *timeline) ofKind(kind string) (found []listed) {
	for _, named := range t.kinds[kind] {
		found = append(found, named...)
	}
	return found
}

func byPlace(a, b listed) int { return a.place - b.place }

func chronological(found []listed) []*entry {
	slices.SortFunc(found, func(a, b listed) int { return cmp.Or(cmp.Compare(a.start, b.start), byPlace(a, b)) })
	entries := make([]*entry, len(found))
	for i, l := range found {
		entries[i] = l.entry
	}
	return entries
}

// queries makes the three ways to search a timeline.
func queries[T any](timelineOf func(T) *timeline) []bind.Member {
	return []bind.Member{
		bind.Method("getEntries", 0, func(_ bind.Call, self T) any {
			var found []listed
			for kind := range timelineOf(self).kinds {
				found = append(found, timelineOf(self).ofKind(kind)...)
			}
			return chronological(found)
		}),
		bind.Method("getEntriesByType", 1, func(c bind.Call, self T) any { return chronological(timelineOf(self).ofKind(c.String(0))) }),
		bind.Method("getEntriesByName", 1, func(c bind.Call, self T) any {
			name, wanted := c.String(0), c.String(1)
			var found []listed
			for kind, byName := range timelineOf(self).kinds {
				if !c.Has(1) || kind == wanted {
					found = append(found, byName[name]...)
				}
			}
			return chronological(found)
		}),
	}
}
