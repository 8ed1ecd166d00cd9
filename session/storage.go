package session

import (
	"maps"
	"slices"

	"github.com/hesod/hesod/engine/host"
)

// storage holds local and session storage, by area and key.
type storage map[string]map[string]string

func (s storage) read(area string) (items []host.Item) {
	for _, key := range slices.Sorted(maps.Keys(s[area])) {
		items = append(items, host.Item{Key: key, Value: s[area][key]})
	}
	return items
}

func (s storage) apply(change host.Change) {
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
