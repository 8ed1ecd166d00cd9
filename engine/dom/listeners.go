package dom

import (
	"slices"

	"github.com/hesod/hesod/engine/wrapped"
)

// EventTarget is anything that can be listened to. A type becomes one by embedding [Target].
type EventTarget interface{ Listeners() *Listeners }

// Target is the plain EventTarget.
type Target struct {
	wrapped.Value
	listeners Listeners
}

// Listeners gives the target's listeners.
func (t *Target) Listeners() *Listeners { return &t.listeners }

// Listener is one registration.
type Listener struct {
	Type string
	// Callback identifies the listener for removal; it must be comparable.
	Callback               any
	Handle                 func(*Event)
	Capture, Once, Passive bool

	isHandler, removed bool
}

// Listeners is a target's list. A removal only marks, until half are marked and the rest are
// copied, so a dispatch can walk the list as it was.
type Listeners struct {
	list    []*Listener
	removed int
	// byKey is made once the list is long.
	byKey map[listenerKey]*Listener
}

const manyListeners = 32

type listenerKey struct {
	eventType string
	callback  any
	capture   bool
}

func (l *Listener) key() listenerKey { return listenerKey{l.Type, l.Callback, l.Capture} }

// Add appends a listener, unless an equal one is there.
func (l *Listeners) Add(listener *Listener) {
	if l.Find(listener.Type, listener.Callback, listener.Capture) != nil {
		return
	}
	l.list = append(l.list, listener)
	if l.byKey != nil {
		l.byKey[listener.key()] = listener
	} else if len(l.list) > manyListeners {
		l.byKey = map[listenerKey]*Listener{}
		for _, added := range l.list {
			if !added.isHandler && !added.removed {
				l.byKey[added.key()] = added
			}
		}
	}
}

// Find gives the listener that was added with these values, or nil.
func (l *Listeners) Find(eventType string, callback any, capture bool) *Listener {
	key := listenerKey{eventType, callback, capture}
	if l.byKey != nil {
		return l.byKey[key]
	}
	for _, listener := range l.list {
		if !listener.isHandler && !listener.removed && listener.key() == key {
			return listener
		}
	}
	return nil
}

// Remove removes a listener, which may be nil.
func (l *Listeners) Remove(listener *Listener) {
	switch {
	case listener == nil:
		return
	case listener.isHandler:
		if l.Handler(listener.Type) != listener {
			return
		}
	case l.Find(listener.Type, listener.Callback, listener.Capture) == listener:
		delete(l.byKey, listener.key())
	default:
		return
	}
	listener.removed = true
	l.removed++
	if 2*l.removed >= len(l.list) {
		l.list, l.removed = slices.DeleteFunc(slices.Clone(l.list), func(other *Listener) bool { return other.removed }), 0
	}
}

// Has reports whether anything listens for this type.
func (l *Listeners) Has(eventType string) bool {
	return slices.ContainsFunc(l.list, func(listener *Listener) bool { return listener.Type == eventType && !listener.removed })
}

// Handler is the listener behind the on… property of this type, or nil.
func (l *Listeners) Handler(eventType string) *Listener {
	for _, listener := range l.list {
		if listener.isHandler && !listener.removed && listener.Type == eventType {
			return listener
		}
	}
	return nil
}

// SetHandler sets an on… property, which keeps its place in the list. A nil handle clears it.
func (l *Listeners) SetHandler(eventType string, callback any, handle func(*Event)) {
	switch handler := l.Handler(eventType); {
	case handle == nil:
		l.Remove(handler)
	case handler != nil:
		handler.Callback, handler.Handle = callback, handle
	default:
		l.list = append(l.list, &Listener{Type: eventType, Callback: callback, Handle: handle, isHandler: true})
	}
}

// Listeners gives the node's listeners.
func (n *Node) Listeners() *Listeners {
	n.ActivateHandlers()
	return &n.ensureRare().listeners
}

// listenersOf spares a node without listeners the allocation of an empty list.
func listenersOf(target EventTarget) *Listeners {
	if n, ok := target.(*Node); ok && n.rare == nil && !n.rawHandlers {
		return nil
	}
	return target.Listeners()
}

// PassiveByDefault reports whether a listener that does not say is passive, as one that could hold up scrolling is.
func PassiveByDefault(target EventTarget, eventType string) bool {
	if eventType != "touchstart" && eventType != "touchmove" && eventType != "wheel" && eventType != "mousewheel" {
		return false
	}
	if n, ok := target.(*Node); ok {
		return n == n.Doc.Root || n == n.Doc.DocumentElement() || n == n.Doc.Body()
	}
	_, isView := target.(View)
	return isView
}
