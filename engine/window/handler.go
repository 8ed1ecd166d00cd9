package window

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
)

// RunHandler runs the script of an on… attribute.
func (w *Window) RunHandler(handler *dom.RawHandler, e *dom.Event) {
	if w.scripting() {
		w.CallHandler(w.CompileHandler(handler), e)
	}
}

// CompileHandler gives the function of an on… attribute, or null if it does not compile.
func (w *Window) CompileHandler(handler *dom.RawHandler) goja.Value {
	if compiled, ok := handler.Compiled.(goja.Value); ok {
		return compiled
	}
	if !w.scripting() {
		return goja.Null()
	}
	realm, element := w.Realm(), handler.Element
	params, scopes := "event", []any{w.Doc.Root, forms.Owner(element), element}
	if _, onWindow := element.HandlerTarget(handler.Type).(*Window); onWindow {
		scopes = nil
		if handler.Type == "error" {
			params = "event, source, lineno, colno, error"
		}
	}
	compiled := goja.Null()
	realm.Turn(func() {
		// The source is compiled alone first, so that it cannot close the braces around it.
		_, err := realm.Function(nil, handler.Source, w.Doc.URL.String())
		realm.Check(err)
		maker, err := realm.Function(nil, "with (arguments[0] || {}) with (arguments[1] || {}) with (arguments[2] || {}) "+
			"return function ("+params+") {"+handler.Source+"\n}", w.Doc.URL.String())
		realm.Check(err)
		compiled = realm.Apply(maker, nil, scopes...)
	})
	handler.Compiled = compiled
	return compiled
}

// CallHandler calls the value of an on… property, whose result can cancel the event.
func (w *Window) CallHandler(handler goja.Value, e *dom.Event) {
	if _, callable := goja.AssertFunction(handler); !callable {
		return
	}
	home, outer := w.ShowEvent(handler, e)
	defer func() { home.Event = outer }()

	args, cancels := []any{e}, false
	if e.Interface == "ErrorEvent" && e.Type == "error" && e.CurrentTarget == dom.EventTarget(w) {
		args, cancels = []any{e.Fields["message"], e.Fields["filename"], e.Fields["lineno"], e.Fields["colno"], e.Fields["error"]}, true
	}
	realm := w.Realm()
	switch result := realm.Invoke(handler, e.CurrentTarget, args...); {
	case bind.IsNullish(result):
	case e.Interface == "BeforeUnloadEvent":
		e.PreventDefault()
		realm.Turn(func() { e.Fields = dom.Fields{"returnValue": realm.Text(result)} })
	case result.StrictEquals(realm.Value(cancels)):
		e.PreventDefault()
	}
}

// ShowEvent makes e the Event of the window whose script a listener is. It gives that window, and the event to put back.
func (w *Window) ShowEvent(listener goja.Value, e *dom.Event) (home *Window, outer *dom.Event) {
	home = w.Realm().HomeOf(listener).Global.(*Window)
	if outer = home.Event; !e.InShadowTree {
		home.Event = e
	}
	return home, outer
}
