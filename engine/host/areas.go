package host

import (
	"maps"
	"slices"
)

// Areas is storage as a host keeps it, by area and key.
type Areas map[string]map[string]string

// Read gives an area in the order of its keys.
func (s Areas) Read(area string) (items []Item) {
	for _, key := range slices.Sorted(maps.Keys(s[area])) {
		items = append(items, Item{Key: key, Value: s[area][key]})
	}
	return items
}

// Apply makes a change.
func (s Areas) Apply(change Change) {
	switch {
	case change.Key == nil:
		delete(s, change.Area)
	case change.Value == nil:
		delete(s[change.Area], *change.Key)
	case s[change.Area] == nil:
		s[change.Area] = map[string]string{*change.Key: *change.Value}
	default:
		s[change.Area][*change.Key] = *change.Value
	}
}
