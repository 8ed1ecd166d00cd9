package performanceapi

import (
	"cmp"
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/internal/namelist"
)

// timeline is a list of entries that script can search.
type timeline struct {
	entries []*entry
	index   namelist.Index
}

func (t *timeline) byName() namelist.List[*entry] {
	return namelist.List[*entry]{Items: &t.entries, Index: &t.index, NameOf: func(e *entry) string { return e.name }}
}

// queries makes the three ways to search a timeline.
func queries[T any](timelineOf func(T) *timeline) []bind.Member {
	where := func(entries []*entry, keep func(*entry) bool) []*entry {
		found := slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return !keep(e) })
		slices.SortStableFunc(found, func(a, b *entry) int { return cmp.Compare(a.start, b.start) })
		return found
	}
	return []bind.Member{
		bind.Method("getEntries", 0, func(_ bind.Call, self T) any {
			return where(timelineOf(self).entries, func(*entry) bool { return true })
		}),
		bind.Method("getEntriesByType", 1, func(c bind.Call, self T) any {
			kind := c.String(0)
			return where(timelineOf(self).entries, func(e *entry) bool { return e.kind == kind })
		}),
		bind.Method("getEntriesByName", 1, func(c bind.Call, self T) any {
			name, kind := c.String(0), c.String(1)
			return where(timelineOf(self).byName().All(name), func(e *entry) bool { return !c.Has(1) || e.kind == kind })
		}),
	}
}
