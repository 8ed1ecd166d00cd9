package window

import (
	"maps"
	"slices"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/host"
)

// storageQuota bounds the keys and values of one area, in bytes.
const storageQuota = 10 << 20

// Storage is a copy of one of the session's storage areas. Writes go through to the host.
type Storage struct {
	host  host.Host
	area  string
	items map[string]string
	keys  []string
	size  int
}

// LocalStorage is the area of the window's origin.
func (w *Window) LocalStorage() *Storage { return w.Group.storageArea("local " + w.Origin) }

// SessionStorage is the area of the window's origin in its tab.
func (w *Window) SessionStorage() *Storage {
	return w.Group.storageArea(w.Tab.ID + " " + w.Origin)
}

func (g *Group) storageArea(area string) *Storage {
	if g.storage[area] == nil {
		g.storage[area] = &Storage{host: g.Host, area: area}
	}
	return g.storage[area]
}

// ForgetStorage drops the copies, so that the next use reads the session's areas again.
func (g *Group) ForgetStorage() {
	for _, s := range g.storage {
		s.items, s.keys, s.size = nil, nil, 0
	}
}

func (s *Storage) loaded() map[string]string {
	if s.items == nil {
		s.items = map[string]string{}
		for _, item := range s.host.Storage(s.area) {
			s.items[item.Key] = item.Value
			s.size += len(item.Key) + len(item.Value)
		}
	}
	return s.items
}

// Keys lists the keys in order. The list must not be changed.
func (s *Storage) Keys() []string {
	if s.keys == nil {
		s.keys = slices.Sorted(maps.Keys(s.loaded()))
	}
	return s.keys
}

// Get gives a key's value and whether it has one.
func (s *Storage) Get(key string) (string, bool) {
	value, found := s.loaded()[key]
	return value, found
}

// Set stores a value, or fails with a QuotaExceededError.
func (s *Storage) Set(key, value string) error {
	old, found := s.Get(key)
	size := s.size + len(value) - len(old)
	if !found {
		size, s.keys = size+len(key), nil
	}
	if size > storageQuota {
		return dom.Throw("QuotaExceededError", "Setting the value of '%s' exceeded the quota.", key)
	}
	s.items[key], s.size = value, size
	s.host.Store(host.Change{Area: s.area, Key: &key, Value: &value})
	return nil
}

// Remove removes a key.
func (s *Storage) Remove(key string) {
	if old, found := s.Get(key); found {
		delete(s.items, key)
		s.keys, s.size = nil, s.size-len(key)-len(old)
		s.host.Store(host.Change{Area: s.area, Key: &key})
	}
}

// Clear removes every key.
func (s *Storage) Clear() {
	s.items, s.keys, s.size = map[string]string{}, nil, 0
	s.host.Store(host.Change{Area: s.area})
}
