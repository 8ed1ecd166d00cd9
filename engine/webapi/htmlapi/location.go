package htmlapi

import (
	"cmp"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/urlparts"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/internal/weburl"
)

type location struct{ *window.Window }

func init() {
	bind.DefineFor[*location](bind.Interface{Name: "Location"})
	bind.Extend("Window", func() []bind.Member {
		return []bind.Member{bind.Accessor("location", locationOf, assign).Unforgeable()}
	})
}

func locationOf(c bind.Call, w *window.Window) any {
	return c.Kept(w, "location", func() any { return newLocation(c.Realm, w) })
}

// newLocation puts the members on the object itself, as the standard does: pages copy it with {...location}.
func newLocation(r *bind.Realm, w *window.Window) *goja.Object {
	object := r.Wrap(&location{w})
	void := func(name string, run func(bind.Call, *window.Window)) goja.Value {
		if run == nil {
			return nil
		}
		return r.Func(name, func(c bind.Call) any {
			run(c, w)
			return goja.Undefined()
		})
	}
	getter := func(name string, get func(*weburl.URL) string) goja.Value {
		return r.Func(name, func(bind.Call) any { return get(w.Doc.URL) })
	}
	attribute := func(name string, get func(*weburl.URL) string, set func(bind.Call, *window.Window)) {
		r.Check(object.DefineAccessorProperty(name, getter(name, get), void(name, set), goja.FLAG_FALSE, goja.FLAG_TRUE))
	}
	method := func(name string, f goja.Value) {
		r.Check(object.DefineDataProperty(name, f, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_TRUE))
	}

	attribute("href", (*weburl.URL).String, assign)
	attribute("origin", (*weburl.URL).Origin, nil)
	for _, part := range urlparts.Address {
		attribute(part.Name, part.Get, func(c bind.Call, w *window.Window) { assignPart(c, w, part.Name, c.String(0)) })
	}
	method("assign", void("assign", assign))
	method("replace", void("replace", replaceLocation))
	method("reload", void("reload", func(_ bind.Call, w *window.Window) { w.Traverse(0) }))
	method("toString", getter("toString", (*weburl.URL).String))
	return object
}

func assign(c bind.Call, w *window.Window) { relocate(c, w, destination(c), false) }

func replaceLocation(c bind.Call, w *window.Window) { relocate(c, w, destination(c), true) }

func relocate(c bind.Call, w *window.Window, url *weburl.URL, replace bool) {
	if w.Current() {
		c.Check(window.Caller(c).Relocate(w.Frame, url, replace))
	}
}

// destination reads a URL, which is relative to the document whose script gives it.
func destination(c bind.Call) *weburl.URL {
	webidl.NeedArgs(c, 1)
	address := c.String(0)
	url, err := window.Caller(c).Doc.ResolveURL(address)
	if err != nil {
		c.Check(dom.Throw("SyntaxError", "'%s' is not a valid URL.", address))
	}
	return url
}

func assignPart(c bind.Call, w *window.Window, part, value string) {
	if part != "hash" {
		relocate(c, w, w.Doc.URL.With(part, value), false)
		return
	}
	// Unlike a URL's, this setter leaves an empty fragment, so that the page is not loaded again.
	if url := w.Doc.URL.With(part, cmp.Or(value, "#")); url.Fragment() != w.Doc.URL.Fragment() {
		relocate(c, w, url, false)
	}
}
