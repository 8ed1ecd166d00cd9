package domapi

import (
	"strings"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/webidl"
)

func init() {
	bind.Classify(func(e *dom.Event) string { return e.Interface })
	bind.Define(bind.Interface{
		Name: "Event", Members: eventMembers,
		Construct: func(c bind.Call) any { return constructEvent(c, "Event") },
	})
}

func eventMembers() []bind.Member {
	flag := func(name string, flag dom.Flags) bind.Member {
		return getter(name, func(e *dom.Event) bool { return e.Flags&flag != 0 })
	}
	target := func(e *dom.Event) dom.EventTarget { return e.Target }
	return append(webidl.Constants(0, "", "NONE CAPTURING_PHASE AT_TARGET BUBBLING_PHASE"),
		getter("type", func(e *dom.Event) string { return e.Type }),
		getter("target", target),
		getter("srcElement", target),
		getter("currentTarget", func(e *dom.Event) dom.EventTarget { return e.CurrentTarget }),
		getter("eventPhase", func(e *dom.Event) int { return int(e.Phase) }),
		flag("bubbles", dom.Bubbles),
		flag("cancelable", dom.Cancelable),
		flag("composed", dom.Composed),
		getter("defaultPrevented", func(e *dom.Event) bool { return e.Canceled }),
		getter("isTrusted", func(e *dom.Event) bool { return e.Trusted }).Own(),
		getter("timeStamp", func(e *dom.Event) float64 { return e.TimeStamp }),
		bind.Accessor("cancelBubble",
			func(_ bind.Call, e *dom.Event) any { return e.Stopped },
			func(c bind.Call, e *dom.Event) { e.Stopped = e.Stopped || c.Bool(0) }),
		bind.Accessor("returnValue",
			func(_ bind.Call, e *dom.Event) any { return !e.Canceled },
			func(c bind.Call, e *dom.Event) {
				if !c.Bool(0) {
					e.PreventDefault()
				}
			}),
		bind.Method("composedPath", 0, func(_ bind.Call, e *dom.Event) any { return e.ComposedPath() }),
		bind.Void("stopPropagation", 0, func(_ bind.Call, e *dom.Event) { e.Stopped = true }),
		bind.Void("stopImmediatePropagation", 0, func(_ bind.Call, e *dom.Event) { e.Stopped, e.StoppedImmediately = true, true }),
		bind.Void("preventDefault", 0, func(_ bind.Call, e *dom.Event) { e.PreventDefault() }),
		initializer("Event", ""),
	)
}

// initializer is a legacy init… method, whose arguments after the third set the named fields.
func initializer(iface, names string) bind.Member {
	fields := strings.Fields(names)
	return bind.Void("init"+iface, 1, func(c bind.Call, e *dom.Event) {
		eventType := c.String(0)
		if e.Dispatching() {
			return
		}
		e.Init(eventType, c.Bool(1), c.Bool(2))
		for i, name := range fields {
			if c.Has(3 + i) {
				setField(c, e, name, fieldOf(iface, name), c.Arg(3+i))
			} else {
				delete(e.Fields, name)
			}
		}
	})
}

// createEvent knows interfaces by the names that they had before they had constructors.
func createEvent(c bind.Call, _ *dom.Node) any {
	const creatable = `BeforeUnloadEvent CompositionEvent CustomEvent DragEvent Event FocusEvent HashChangeEvent
		KeyboardEvent MessageEvent MouseEvent StorageEvent UIEvent AnimationEvent CloseEvent ErrorEvent
		PageTransitionEvent PopStateEvent TransitionEvent WheelEvent`
	given := c.String(0)
	name := dom.Lower(given)
	switch name {
	case "events", "htmlevents", "svgevents":
		name = "event"
	case "mouseevents", "uievents", "keyboardevents":
		name = strings.TrimSuffix(name, "s")
	}
	for iface := range strings.FieldsSeq(creatable) {
		if dom.Lower(iface) == name {
			e := newEvent(c, iface)
			e.Uninitialized = true
			return e
		}
	}
	return dom.Throw("NotSupportedError", "The provided event type ('%s') is invalid.", given)
}
