package window

import (
	"maps"
	"slices"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/engine/wrapped"
)

// storageQuota bounds the keys and values of one area, in bytes.
const storageQuota = 10 << 20

// Storage is a storage area as one window has it. The other windows that share the area hear of its changes.
type Storage struct {
	wrapped.Value
	*area
	window *Window
}

// storages holds a window's Storage objects.
type storages struct{ local, session Storage }

// area is a copy of one of the session's storage areas. Writes go through to the host.
type area struct {
	host  host.Host
	name  string
	items map[string]string
	keys  []string
	size  int
}

// LocalStorage is the area of the window's origin.
func (w *Window) LocalStorage() *Storage {
	return w.storage(&Part[storages](w).local, "local "+w.partition()+w.Origin)
}

// SessionStorage is the area of the window's origin in its tab.
func (w *Window) SessionStorage() *Storage {
	return w.storage(&Part[storages](w).session, w.Tab.ID+" "+w.partition()+w.Origin)
}

func (w *Window) storage(s *Storage, name string) *Storage {
	if g := w.Group; s.area == nil {
		if g.storage[name] == nil {
			g.storage[name] = &area{host: g.Host, name: name}
		}
		s.area, s.window = g.storage[name], w
	}
	return s
}

// ForgetStorage drops the copies, so that the next use reads the session's areas again.
func (g *Group) ForgetStorage() {
	g.cached = nil
	for _, s := range g.storage {
		s.items, s.keys, s.size = nil, nil, 0
	}
}

func (s *area) loaded() map[string]string {
	if s.items == nil {
		s.items = map[string]string{}
		for _, item := range s.host.Storage(s.name) {
			s.items[item.Key] = item.Value
			s.size += len(item.Key) + len(item.Value)
		}
	}
	return s.items
}

// Name is the name of the area among the session's.
func (s *Storage) Name() string { return s.name }

// Keys lists the keys in order. The list must not be changed, and is valid until the next write.
func (s *Storage) Keys() []string {
	if s.keys == nil {
		s.keys = slices.Sorted(maps.Keys(s.loaded()))
	}
	return s.keys
}

// listKey keeps a list that Keys has made in order, so that a loop which reads length and writes does not sort each time.
func (s *area) listKey(key string, present bool) {
	switch i, _ := slices.BinarySearch(s.keys, key); {
	case s.keys == nil:
	case present:
		s.keys = slices.Insert(s.keys, i, key)
	default:
		s.keys = slices.Delete(s.keys, i, i+1)
	}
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
		size += len(key)
	}
	if size > storageQuota {
		return dom.Throw("QuotaExceededError", "Setting the value of '%s' exceeded the quota.", key)
	}
	s.items[key], s.size = value, size
	s.host.Store(host.Change{Area: s.name, Key: &key, Value: &value})
	if !found {
		s.listKey(key, true)
		s.announce(key, nil, value)
	} else if old != value {
		s.announce(key, old, value)
	}
	return nil
}

// Remove removes a key.
func (s *Storage) Remove(key string) {
	if old, found := s.Get(key); found {
		delete(s.items, key)
		s.size -= len(key) + len(old)
		s.listKey(key, false)
		s.host.Store(host.Change{Area: s.name, Key: &key})
		s.announce(key, old, nil)
	}
}

// Clear removes every key.
func (s *Storage) Clear() {
	if len(s.loaded()) > 0 {
		s.announce(nil, nil, nil)
	}
	s.items, s.keys, s.size = map[string]string{}, nil, 0
	s.host.Store(host.Change{Area: s.name})
}

// copyFrom gives a new tab's area what its opener's holds.
func (s *Storage) copyFrom(other *Storage) {
	for _, key := range other.Keys() {
		value, _ := other.Get(key)
		_ = s.Set(key, value) // it fitted there
	}
}

// announce queues a storage event for each other window that has the area. Each argument is a string or nil.
func (s *Storage) announce(key, oldValue, newValue any) {
	from := s.window
	if len(from.Group.Tabs) == 1 && len(from.Tab.Window.frames) == 0 {
		return
	}
	url := from.Doc.URL.String()
	for _, w := range from.Peers() {
		if w.Worker != nil {
			continue
		}
		for _, theirs := range []*Storage{w.LocalStorage(), w.SessionStorage()} {
			if w != from && theirs.area == s.area {
				fields := dom.Fields{"key": key, "oldValue": oldValue, "newValue": newValue, "url": url, "storageArea": theirs}
				w.Scope.Queue(func() { dom.Dispatch(w, dom.NewEvent("StorageEvent", "storage", 0, fields)) })
			}
		}
	}
}
