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

// listenerList has listeners in the order that they were added. A removal only marks, until
// half are marked and the rest are copied, so a dispatch can walk the list as it was.
type listenerList struct {
	all     []*Listener
	removed int
}

// Listeners is a target's list.
type Listeners struct {
	few listenerList
	// many takes over once the list is long.
	many *listenerIndex
}

// manyListeners is more than a framework puts on its root, where an index would hold memory and save no time.
const manyListeners = 256

type listenerIndex struct {
	byType map[string]listenerList
	byKey  map[listenerKey]*Listener
}

type listenerKey struct {
	eventType          string
	callback           any
	capture, isHandler bool
}

func (l *Listener) key() listenerKey {
	if l.isHandler {
		return listenerKey{eventType: l.Type, isHandler: true}
	}
	return listenerKey{eventType: l.Type, callback: l.Callback, capture: l.Capture}
}

// listFor gives the list that has a type's listeners, and perhaps others.
func (l *Listeners) listFor(eventType string) listenerList {
	if l.many != nil {
		return l.many.byType[eventType]
	}
	return l.few
}

func (l *Listeners) setListFor(eventType string, list listenerList) {
	switch {
	case l.many == nil:
		l.few = list
	case len(list.all) == 0:
		delete(l.many.byType, eventType)
	default:
		l.many.byType[eventType] = list
	}
}

// Add appends a listener, unless an equal one is there.
func (l *Listeners) Add(listener *Listener) {
	if l.find(listener.key()) != nil {
		return
	}
	list := l.listFor(listener.Type)
	list.all = append(list.all, listener)
	l.setListFor(listener.Type, list)
	if l.many != nil {
		l.many.byKey[listener.key()] = listener
	} else if len(list.all) > manyListeners {
		*l = Listeners{many: &listenerIndex{map[string]listenerList{}, map[listenerKey]*Listener{}}}
		for _, added := range list.all {
			if !added.removed {
				l.Add(added)
			}
		}
	}
}

// Find gives the listener that was added with these values, or nil.
func (l *Listeners) Find(eventType string, callback any, capture bool) *Listener {
	return l.find(listenerKey{eventType: eventType, callback: callback, capture: capture})
}

func (l *Listeners) find(key listenerKey) *Listener {
	if l.many != nil {
		return l.many.byKey[key]
	}
	for _, listener := range l.few.all {
		if listener.Type == key.eventType && !listener.removed && listener.key() == key {
			return listener
		}
	}
	return nil
}

// Remove removes a listener, which may be nil.
func (l *Listeners) Remove(listener *Listener) {
	if listener == nil || l.find(listener.key()) != listener {
		return
	}
	if l.many != nil {
		delete(l.many.byKey, listener.key())
	}
	listener.removed = true
	list := l.listFor(listener.Type)
	if list.removed++; 2*list.removed >= len(list.all) {
		list = listenerList{all: slices.DeleteFunc(slices.Clone(list.all), func(other *Listener) bool { return other.removed })}
	}
	l.setListFor(listener.Type, list)
}

// Has reports whether anything listens for this type.
func (l *Listeners) Has(eventType string) bool {
	return slices.ContainsFunc(l.listFor(eventType).all, func(listener *Listener) bool { return listener.Type == eventType && !listener.removed })
}

// Handler is the listener behind the on… property of this type, or nil.
func (l *Listeners) Handler(eventType string) *Listener {
	return l.find(listenerKey{eventType: eventType, isHandler: true})
}

// SetHandler sets an on… property, which keeps its place in the list. A nil handle clears it.
func (l *Listeners) SetHandler(eventType string, callback any, handle func(*Event)) {
	switch handler := l.Handler(eventType); {
	case handle == nil:
		l.Remove(handler)
	case handler != nil:
		handler.Callback, handler.Handle = callback, handle
	default:
		l.Add(&Listener{Type: eventType, Callback: callback, Handle: handle, isHandler: true})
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
