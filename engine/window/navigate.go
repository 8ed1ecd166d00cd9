package window

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/fetch"
	"github.com/hesod/hesod/engine/input"
	"github.com/hesod/hesod/engine/loop"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/weburl"
)

// mostNavigations bounds the documents that one call may load, which ends a page that reloads itself.
const mostNavigations = 20

// navigation is a tab's way to its next document.
type navigation struct {
	input.Navigation
	// from is the window that asked; nil if the caller did.
	from    *Window
	typed   string
	replace bool
	// entry is the history entry being gone back to, if any.
	entry   *entry
	scope   *loop.Scope
	started int64
}

// Open navigates as if the caller had typed the address.
func (t *Tab) Open(url *weburl.URL, typed string) {
	t.navigate(&navigation{Navigation: input.Navigation{URL: url}, typed: typed})
}

// Navigate follows a link or submits a form.
func (w *Window) Navigate(to input.Navigation) {
	if tab := w.Tab.choose(to.Target); tab != nil && w.active() {
		tab.navigate(&navigation{Navigation: to, from: w})
	}
}

// Assign navigates the window's own tab from script, as location does.
func (w *Window) Assign(url *weburl.URL, replace bool) {
	if w.active() {
		// A page that leaves before it has loaded is a redirect, and going back skips it.
		w.Tab.navigate(&navigation{Navigation: input.Navigation{URL: url}, from: w, replace: replace || w.Doc.ReadyState != "complete"})
	}
}

func (w *Window) active() bool { return w.Tab.Window == w && !w.unloading }

func (t *Tab) navigate(n *navigation) {
	w, scheme := t.Window, n.URL.Scheme()
	isGet := n.Method == "" || strings.EqualFold(n.Method, "GET")
	n.replace = n.replace || isGet && n.URL.String() == w.Doc.URL.String()
	switch {
	case n.from != nil && scheme == "javascript":
		if n.from == w {
			w.Scope.Queue(func() { w.runJavaScriptURL(n.URL) })
		}
	case n.from != nil && !n.URL.IsHTTP() && scheme != "about" && scheme != "blob":
		t.visited(Visit{URL: n.URL.String(), Stayed: "external_scheme"})
	case isGet && n.URL.HasFragment() && n.URL.WithoutFragment() == w.Doc.URL.WithoutFragment():
		from := w.Doc.URL
		w.PushState(n.URL, nil, n.replace)
		w.announceEntry(from)
	default:
		t.start(n)
	}
}

func (w *Window) runJavaScriptURL(u *weburl.URL) {
	source := strings.TrimPrefix(u.String(), "javascript:")
	if decoded, err := url.PathUnescape(source); err == nil {
		source = decoded
	}
	if !w.Group.NoScripts {
		w.runClassic(source, w.Doc.URL.String())
	}
}

// start sends the request from a task of its own, so that of several
// navigations that one script asks for, only the last reaches a server.
func (t *Tab) start(n *navigation) {
	g := t.Group
	t.cancelNavigation()
	if g.Effects.navigations++; g.Effects.navigations > mostNavigations {
		t.visited(Visit{URL: n.URL.String(), Err: fault.New("too_many_redirects", "the page navigated more than %d times in one call", mostNavigations)})
		return
	}
	t.navigation, n.scope, n.started = n, g.Loop.NewScope(), g.Loop.Now()
	client := g.newClient(n.scope, "")
	request := fetch.Request{
		Method: strings.ToUpper(n.Method), URL: n.URL, Body: n.Body,
		Mode: "navigate", Credentials: "include", Destination: "document", UserActivated: true, Revisit: n.entry != nil,
	}
	if n.from != nil {
		*client = *n.from.Fetch
		client.Scope = n.scope
	}
	if n.ContentType != "" {
		request.Headers.Set("content-type", n.ContentType)
	}
	if n.NoReferrer {
		request.ReferrerPolicy = "no-referrer"
	}
	n.scope.Queue(func() {
		client.Fetch(request, func(response *fetch.Response, err error) {
			t.cancelNavigation()
			t.arrive(n, response, err)
		})
	})
}

func (t *Tab) cancelNavigation() {
	if t.navigation != nil {
		t.navigation.scope.Close()
		t.navigation = nil
	}
}

func (t *Tab) visited(visit Visit) {
	visit.Tab = t
	t.Group.Effects.Visits = append(t.Group.Effects.Visits, visit)
}

func (t *Tab) arrive(n *navigation, response *fetch.Response, err error) {
	visit := Visit{URL: n.URL.String()}
	if err != nil {
		visit.Err = fault.From(err)
	} else {
		visit.Redirects, visit.Stayed = response.Redirects, n.reasonToStay(response)
	}
	t.visited(visit)
	switch {
	case visit.Err == nil && visit.Stayed == "":
		t.commit(n, response)
	case t.opened && t.history[0].initial:
		t.Close() // it was opened only for this
	}
}

// reasonToStay says why a response is not shown. The caller's own navigation
// always shows something, so that its result can say what came.
func (n *navigation) reasonToStay(response *fetch.Response) string {
	switch {
	case n.from == nil:
		return ""
	case response.Status == 204 || response.Status == 205:
		return "no_content"
	case n.Download || kindOf(response) == opaqueDocument,
		strings.HasPrefix(dom.Lower(response.Headers.Get("content-disposition")), "attachment"):
		return "download"
	}
	return ""
}

func (t *Tab) commit(n *navigation, response *fetch.Response) {
	g := t.Group
	t.Window.unload()
	position := slices.Index(t.history, n.entry)
	if position >= 0 {
		t.position = position
	}
	// An entry that is gone back to keeps its document's identity, and so its other entries.
	if position < 0 || len(response.Redirects) > 0 {
		t.addEntry(&entry{url: response.URL, document: &identity{}}, n.replace || position >= 0)
	}
	a := arrival{*response, cmp.Or(n.typed, n.URL.String()), n.started}
	g.ForgetStorage()
	if g.OnCheckpoint != nil {
		if c := t.checkpoint(a); c != nil {
			g.OnCheckpoint(c)
		}
	}
	t.show(a)
}

func (t *Tab) show(a arrival) {
	t.Group.Loop.NewDocument()
	w := newWindow(t, &a.Response, a.Started)
	t.Window, w.identity = w, t.history[t.position].document
	w.InputURL, w.Referrer = a.InputURL, a.Response.Referrer
	w.load()
}
