package htmlapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/window"
)

func init() {
	bind.Extend("Window", func() []bind.Member {
		return []bind.Member{
			storageArea("localStorage", (*window.Window).LocalStorage),
			storageArea("sessionStorage", (*window.Window).SessionStorage),
		}
	})
	bind.DefineFor[*window.Storage](bind.Interface{Name: "Storage", Members: storageMembers})
}

func storageArea(name string, area func(*window.Window) *window.Storage) bind.Member {
	return bind.Getter(name, func(_ bind.Call, w *window.Window) any {
		if w.Origin == "null" {
			return dom.Throw("SecurityError", "Access to %s is denied for this document.", name)
		}
		return area(w)
	})
}

func storageMembers() []bind.Member {
	return []bind.Member{
		bind.Properties[*window.Storage]{
			Names: (*window.Storage).Keys,
			Named: func(_ bind.Call, s *window.Storage, key string) (any, bool) { return s.Get(key) },
			SetNamed: func(c bind.Call, s *window.Storage, key string) bool {
				c.Check(s.Set(key, c.String(0)))
				return true
			},
			DeleteNamed:     func(_ bind.Call, s *window.Storage, key string) { s.Remove(key) },
			EnumerableNames: true,
		}.Member(),
		bind.Getter("length", func(_ bind.Call, s *window.Storage) any { return len(s.Keys()) }),
		bind.Method("key", 1, func(c bind.Call, s *window.Storage) any {
			if i := c.Uint(0); i < len(s.Keys()) {
				return s.Keys()[i]
			}
			return nil
		}),
		bind.Method("getItem", 1, func(c bind.Call, s *window.Storage) any {
			if value, found := s.Get(c.String(0)); found {
				return value
			}
			return nil
		}),
		bind.Void("setItem", 2, func(c bind.Call, s *window.Storage) { c.Check(s.Set(c.String(0), c.String(1))) }),
		bind.Void("removeItem", 1, func(c bind.Call, s *window.Storage) { s.Remove(c.String(0)) }),
		bind.Void("clear", 0, func(_ bind.Call, s *window.Storage) { s.Clear() }),
	}
}
