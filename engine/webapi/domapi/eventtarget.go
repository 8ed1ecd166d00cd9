package domapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/animation"
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
)

func init() {
	bind.DefineFor[*dom.Target](bind.Interface{
		Name:      "EventTarget",
		Construct: func(bind.Call) any { return &dom.Target{} },
		Members: func() []bind.Member {
			return []bind.Member{
				bind.Void("addEventListener", 2, addEventListener),
				bind.Void("removeEventListener", 2, func(c bind.Call, target dom.EventTarget) {
					eventType, callback, capture := c.String(0), callbackArg(c, 1), captureArg(c)
					listeners := target.Listeners()
					listeners.Remove(listeners.Find(eventType, callback, capture))
				}),
				bind.Method("dispatchEvent", 1, func(c bind.Call, target dom.EventTarget) any {
					e := bind.Arg[*dom.Event](c, 0, "Event")
					if e.Dispatching() || e.Uninitialized {
						return dom.Throw("InvalidStateError", "The event is uninitialized or already being dispatched.")
					}
					e.Trusted = false
					return dom.Dispatch(target, e)
				}),
			}
		},
	})
}

func captureArg(c bind.Call) bool {
	if _, isDictionary := c.Arg(2).(*goja.Object); isDictionary {
		return c.Flag(2, "capture")
	}
	return c.Bool(2)
}

func addEventListener(c bind.Call, target dom.EventTarget) {
	eventType, callback := c.String(0), callbackArg(c, 1)
	listener := &dom.Listener{Type: eventType, Callback: callback, Capture: captureArg(c), Once: c.Flag(2, "once")}
	if passive := c.Option(2, "passive"); passive != nil {
		listener.Passive = passive.ToBoolean()
	} else {
		listener.Passive = dom.PassiveByDefault(target, eventType)
	}
	signal := webidl.SignalOption(c, 2)
	if callback == nil || signal != nil && signal.Aborted {
		return
	}
	// A listener from another window runs there, and only as long as that window lasts.
	home, original := c.Original(callback)
	w, foreign := home.Global.(*window.Window), home != c.Realm
	listener.Handle = func(e *dom.Event) {
		if !foreign || !w.Scope.Closed() {
			callListener(w, original, e)
		}
	}
	target.Listeners().Add(listener)
	noteListener(c, target, eventType)
	if signal != nil {
		signal.OnAbort(func() { target.Listeners().Remove(listener) })
	}
}

func callListener(w *window.Window, callback *goja.Object, e *dom.Event) {
	realm := w.Realm()
	home, outer := w.ShowEvent(callback, e)
	defer func() { home.Event = outer }()
	realm.Turn(func() { callOperation(realm, callback, "handleEvent", e.CurrentTarget, e) })
}

// noteListener starts the work that is done only for a page that listens.
func noteListener(c bind.Call, target dom.EventTarget, eventType string) {
	if !animation.IsEventType(eventType) {
		return
	}
	switch target := target.(type) {
	case *dom.Node:
		animation.Of(target.Doc).Listen()
		if target.Doc.View == nil { // a template's content, on its way to the page
			animation.Of(documentOf(c.Realm)).Listen()
		}
	case *window.Window:
		animation.Of(target.Doc).Listen()
	}
}
