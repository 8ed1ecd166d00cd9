package dom

import (
	"iter"
	"slices"

	"github.com/hesod/hesod/engine/wrapped"
)

// Flags are an event's three options.
type Flags uint8

// The options, and all of them as user input has them.
const (
	Bubbles Flags = 1 << iota
	Cancelable
	Composed
	UserInput = Bubbles | Cancelable | Composed
)

// Phase is the value of eventPhase.
type Phase uint8

// The phases of a dispatch.
const (
	NotDispatching Phase = iota
	Capturing
	AtTarget
	Bubbling
)

// Fields holds the attributes that an event's interface adds, by their names
// in JavaScript. One that is absent has the interface's default.
type Fields map[string]any

// Event is an event of any interface.
type Event struct {
	wrapped.Value
	// Interface names the interface, such as "MouseEvent".
	Interface string
	Type      string
	Flags     Flags
	Fields    Fields
	Trusted   bool
	TimeStamp float64

	Target, CurrentTarget, RelatedTarget EventTarget
	Phase                                Phase

	Canceled, Stopped, StoppedImmediately bool
	// InShadowTree says that CurrentTarget was in one when the dispatch began.
	InShadowTree bool
	// Uninitialized marks an event from createEvent that has no type yet.
	Uninitialized bool

	inPassiveListener bool
	path              []hop
}

// NewEvent makes a trusted event.
func NewEvent(iface, eventType string, flags Flags, fields Fields) *Event {
	return &Event{Interface: iface, Type: eventType, Flags: flags, Fields: fields, Trusted: true}
}

// Fire dispatches a trusted plain Event, and reports whether it was not canceled.
func Fire(target EventTarget, eventType string, flags Flags) bool {
	return Dispatch(target, NewEvent("Event", eventType, flags, nil))
}

// Init makes an event that is not on its way ready for another dispatch, as initEvent does.
func (e *Event) Init(eventType string, bubbles, cancelable bool) {
	*e = Event{
		Value: e.Value, Interface: e.Interface, Type: eventType, Flags: e.Flags & Composed,
		Fields: e.Fields, TimeStamp: e.TimeStamp, RelatedTarget: e.RelatedTarget,
	}
	if bubbles {
		e.Flags |= Bubbles
	}
	if cancelable {
		e.Flags |= Cancelable
	}
}

// PreventDefault cancels the event, if it can be canceled.
func (e *Event) PreventDefault() {
	if e.Flags&Cancelable != 0 && !e.inPassiveListener {
		e.Canceled = true
	}
}

// Dispatching reports whether the event is on its way.
func (e *Event) Dispatching() bool { return e.path != nil }

// Path yields every target of the dispatch, the innermost first.
func (e *Event) Path() iter.Seq[EventTarget] {
	return func(yield func(EventTarget) bool) {
		for _, h := range e.path {
			if !yield(h.at) {
				return
			}
		}
	}
}

// ComposedPath lists the targets of the dispatch, less those in closed shadow
// trees that the current target is outside of.
func (e *Event) ComposedPath() []EventTarget {
	current := slices.IndexFunc(e.path, func(h hop) bool { return h.at == e.CurrentTarget })
	if current < 0 {
		return nil
	}
	var targets []EventTarget
	collect := func(from, step int) {
		for i, limit := from, e.path[current].secrecy; 0 <= i && i < len(e.path); i += step {
			if h := e.path[i]; h.secrecy <= limit {
				targets, limit = append(targets, h.at), h.secrecy
			}
		}
	}
	collect(current, -1)
	slices.Reverse(targets)
	collect(current+1, 1)
	return targets
}
