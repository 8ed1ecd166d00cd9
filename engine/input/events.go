package input

import "github.com/hesod/hesod/engine/dom"

// uiEvent makes an event that has el's window as its view; related may be nil.
func uiEvent(el *dom.Node, iface, eventType string, flags dom.Flags, fields dom.Fields, related *dom.Node) *dom.Event {
	if view := el.Doc.View; view != nil {
		fields["view"] = view
	}
	e := dom.NewEvent(iface, eventType, flags, fields)
	if related != nil {
		e.RelatedTarget = related
	}
	return e
}

// fireChanged tells of a choice that is complete at once, such as a tick or a date.
func fireChanged(el *dom.Node) {
	dom.Fire(el, "input", dom.Bubbles|dom.Composed)
	dom.Fire(el, "change", dom.Bubbles)
}

func stateName(open bool) string {
	if open {
		return "open"
	}
	return "closed"
}

func fireToggle(el *dom.Node, eventType string, flags dom.Flags, wasOpen, open bool) bool {
	return dom.Dispatch(el, dom.NewEvent("ToggleEvent", eventType, flags, dom.Fields{"oldState": stateName(wasOpen), "newState": stateName(open)}))
}

// beforeToggle announces that el will open or close, and reports whether it may. Only opening can be refused.
func beforeToggle(el *dom.Node, open bool) bool {
	if open {
		return fireToggle(el, "beforetoggle", dom.Cancelable, false, true)
	}
	return fireToggle(el, "beforetoggle", 0, true, false)
}

type pendingToggle struct{ queued, wasOpen, open bool }

var pendingToggles dom.Slot[pendingToggle]

// queueToggle tells later that el opened or closed. Changes until then share one event.
func queueToggle(el *dom.Node, open bool) {
	page, ok := pageOf(el)
	if !ok {
		return
	}
	t := pendingToggles.Ensure(el)
	if t.open = open; t.queued {
		return
	}
	t.queued, t.wasOpen = true, !open
	page.Queue(func() {
		t.queued = false
		fireToggle(el, "toggle", 0, t.wasOpen, t.open)
	})
}

var selectionChangePending dom.Slot[bool]

// SelectionChanged fires selectionchange later, at a text field or the root of a document. Changes until then share it.
func SelectionChanged(n *dom.Node) {
	if pending := selectionChangePending.Ensure(n); !*pending {
		*pending = true
		Queue(n, func() {
			if *pending = false; n.IsElement() {
				dom.Fire(n, "selectionchange", dom.Bubbles)
			} else {
				dom.Fire(n, "selectionchange", 0)
			}
		})
	}
}
