// Package namelist searches and edits a list whose items have names that may
// repeat, as a form's entries do. A long list that is searched often gets an index.
package namelist

import "slices"

const (
	fewItems = 32
	// scansPerIndex is about how many scans cost as much as making an index.
	scansPerIndex = 32
)

// Index is kept beside a list. Items may be appended behind its back; after
// any other change that a [List] did not make, it must be the zero Index again.
type Index struct {
	places         map[string][]int
	indexed, scans int
}

// List is a slice seen by the names of its items.
type List[T any] struct {
	Items  *[]T
	Index  *Index
	NameOf func(T) string
}

// places gives the positions of the items with a name, in order.
func (l List[T]) places(name string) (found []int) {
	items, x := *l.Items, l.Index
	if x.scans++; len(items) <= fewItems || x.scans <= scansPerIndex {
		for i, item := range items {
			if l.NameOf(item) == name {
				found = append(found, i)
			}
		}
		return found
	}
	if x.places == nil {
		x.places = make(map[string][]int, len(items))
	}
	for ; x.indexed < len(items); x.indexed++ {
		next := l.NameOf(items[x.indexed])
		x.places[next] = append(x.places[next], x.indexed)
	}
	return x.places[name]
}

// First is the position of the first item with a name, or -1.
func (l List[T]) First(name string) int {
	if places := l.places(name); len(places) > 0 {
		return places[0]
	}
	return -1
}

// All lists the items with a name.
func (l List[T]) All(name string) (found []T) {
	for _, i := range l.places(name) {
		found = append(found, (*l.Items)[i])
	}
	return found
}

// Set puts item in the place of the first with its name, or at the end, and removes the others.
func (l List[T]) Set(item T) {
	if places := l.places(l.NameOf(item)); len(places) == 0 {
		*l.Items = append(*l.Items, item)
	} else {
		(*l.Items)[places[0]] = item
		l.remove(places[1:])
	}
}

// Delete removes the items with a name.
func (l List[T]) Delete(name string) { l.remove(l.places(name)) }

// DeleteFunc removes those of the items with a name that also match.
func (l List[T]) DeleteFunc(name string, matches func(T) bool) {
	l.remove(slices.DeleteFunc(slices.Clone(l.places(name)), func(i int) bool { return !matches((*l.Items)[i]) }))
}

func (l List[T]) remove(places []int) {
	if len(places) == 0 {
		return
	}
	items := *l.Items
	kept := items[:places[0]]
	for i, place := range places {
		end := len(items)
		if i+1 < len(places) {
			end = places[i+1]
		}
		kept = append(kept, items[place+1:end]...)
	}
	clear(items[len(kept):])
	*l.Items, *l.Index = kept, Index{}
}
