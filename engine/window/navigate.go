package window

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/fetch"
	"github.com/hesod/hesod/engine/input"
	"github.com/hesod/hesod/engine/loop"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/weburl"
)

// mostNavigations bounds the documents that one call may load, which ends a page that reloads itself.
const mostNavigations = 20

// mostFrameLoads is the same for one frame. It is higher because pages poll and upload through frames.
const mostFrameLoads = 200

// navigation is a frame's way to its next document.
type navigation struct {
	input.Navigation
	// from is the window that asked; nil if the caller did.
	from    *Window
	typed   string
	replace bool
	// byElement says that the attributes of the frame's element asked.
	byElement      bool
	referrerPolicy string
	// written says that the document is the value of a javascript: URL.
	written bool
	// entry is the history entry being gone back to, if any.
	entry   *entry
	reload  bool
	scope   *loop.Scope
	started int64
}

// Open navigates as if the caller had typed the address.
func (t *Tab) Open(url *weburl.URL, typed string) {
	t.navigate(&navigation{Navigation: input.Navigation{URL: url}, typed: typed})
}

func (f *Frame) navigate(n *navigation) {
	w, scheme := f.Window, n.URL.Scheme()
	isGet := n.Method == "" || strings.EqualFold(n.Method, "GET")
	n.replace = n.replace || isGet && n.URL.String() == w.Doc.URL.String()
	switch {
	case !w.active() || f.Closed():
	case n.from != nil && scheme == "javascript":
		if n.from.SameOrigin(w) {
			f.delayParent()
			w.Scope.Queue(func() { w.runJavaScriptURL(n) })
		}
	case n.from != nil && !n.URL.IsHTTP() && !inherits(n.URL) && (scheme != "data" || f.parent == nil && !n.Download):
		f.visited(Visit{URL: n.URL.String(), Stayed: "external_scheme"})
	case isGet && n.URL.HasFragment() && n.URL.WithoutFragment() == w.Doc.URL.WithoutFragment():
		from := w.Doc.URL
		w.PushState(n.URL, nil, n.replace)
		if n.byElement {
			w.Scope.Queue(func() { w.announceEntry(from) })
		} else {
			w.announceEntry(from)
		}
	default:
		f.start(n)
	}
}

// runJavaScriptURL runs the URL's script. If that gives a string, it is the next document.
func (w *Window) runJavaScriptURL(n *navigation) {
	source := weburl.PercentDecode(strings.TrimPrefix(n.URL.String(), "javascript:"))
	var result goja.Value
	if w.scripting() {
		result = w.runClassic(source, w.Doc.BaseURL().String())
	}
	switch f := w.Frame; {
	case !w.active() || f.Closed() || f.navigation != nil:
	case result != nil && goja.IsString(result):
		response := htmlResponse(w.Doc.URL, result.String())
		response.Headers.Set("content-security-policy", w.Response.Headers.Get("content-security-policy"))
		f.commit(&navigation{Navigation: input.Navigation{URL: w.Doc.URL}, from: n.from, replace: true, written: true, started: w.Scope.Now()}, response)
	case n.byElement && f.history[f.position].initial && w.Doc.ReadyState == "complete":
		f.fireLoad()
	default:
		f.stay()
	}
}

func htmlResponse(url *weburl.URL, source string) *fetch.Response {
	return &fetch.Response{URL: url, Status: 200, Headers: fetch.Headers{{"content-type", "text/html;charset=utf-8"}}, Body: []byte(source)}
}

// start sends the request from a task of its own, so that of several
// navigations that one script asks for, only the last reaches a server.
func (f *Frame) start(n *navigation) {
	g := f.tab.Group
	f.cancelNavigation()
	if err := f.countNavigation(); err != nil {
		f.visited(Visit{URL: n.URL.String(), Err: err})
		f.stay()
		return
	}
	f.navigation, n.scope, n.started = n, g.Loop.NewScope(), g.Loop.Now()
	f.delayParent()
	arrive := func(response *fetch.Response, err error) {
		f.cancelNavigation()
		f.arrive(n, response, err)
	}
	client, request := f.clientFor(n), f.requestFor(n)
	switch {
	case f.parent != nil && n.URL.WithoutFragment() == aboutSrcdoc.String() && (n.byElement || n.entry != nil):
		n.from = f.parent
		response := htmlResponse(n.URL, f.element.Attr("srcdoc"))
		n.scope.Queue(func() { arrive(response, nil) })
	case n.URL.Scheme() == "blob":
		client.Fetch(request, arrive) // at once, since script may revoke the URL next
	default:
		n.scope.Queue(func() {
			if n.Withdrawn != nil && *n.Withdrawn {
				f.cancelNavigation()
				f.stay()
			} else {
				client.Fetch(request, arrive)
			}
		})
	}
}

func (f *Frame) countNavigation() *fault.Error {
	effects := &f.tab.Group.Effects
	if f.parent == nil {
		if effects.navigations++; effects.navigations > mostNavigations {
			return fault.New(fetch.TooManyRedirects, "the page navigated more than %d times in one call", mostNavigations)
		}
		return nil
	}
	if effects.frameLoads == nil {
		effects.frameLoads = map[*Frame]int{}
	}
	if effects.frameLoads[f]++; effects.frameLoads[f] > mostFrameLoads {
		return fault.New(fetch.TooManyRedirects, "a frame navigated more than %d times in one call", mostFrameLoads)
	}
	return nil
}

// initiator is the origin that chose the URL, or "" if the caller did. Network policy and SameSite go by it.
func (n *navigation) initiator() string {
	switch {
	case n.entry != nil && n.entry.initiator != "" && (n.from == nil || !n.reload):
		return n.entry.initiator
	case n.from != nil:
		return n.from.Origin
	}
	return ""
}

func (f *Frame) clientFor(n *navigation) *fetch.Client {
	client := f.tab.Group.newClient(n.scope, "")
	if n.from != nil {
		*client = *n.from.Fetch
	}
	if n.entry != nil && !n.reload {
		client.Precursor = ""
	}
	client.Scope, client.Origin, client.Ancestors = n.scope, n.initiator(), f.AncestorOrigins()
	return client
}

func (f *Frame) requestFor(n *navigation) fetch.Request {
	request := fetch.Request{
		Method: strings.ToUpper(n.Method), URL: n.URL, Body: n.Body, ReferrerPolicy: fetch.ParseReferrerPolicy(n.referrerPolicy),
		Mode: "navigate", Credentials: "include", Destination: "document", UserActivated: true, Revisit: n.entry != nil,
	}
	if f.parent != nil {
		request.Destination, request.UserActivated = "iframe", n.from != nil && n.from.activated
	}
	if n.ContentType != "" {
		request.Headers.Set("content-type", n.ContentType)
	}
	if n.entry != nil {
		request.Referrer, _ = weburl.Parse(n.entry.referrer, nil)
	}
	if n.NoReferrer || n.entry != nil && request.Referrer == nil {
		request.ReferrerPolicy = "no-referrer"
	}
	return request
}

func (f *Frame) cancelNavigation() {
	if f.navigation != nil {
		f.navigation.scope.Close()
		f.navigation = nil
	}
}

// visited notes how a navigation ended. Of a frame's, the caller hears only of a download.
func (f *Frame) visited(visit Visit) {
	switch effects := &f.tab.Group.Effects; {
	case f.parent == nil || visit.Stayed == "download":
		visit.Tab = f.tab
		effects.Visits = append(effects.Visits, visit)
	case visit.Err != nil:
		f.parent.Log("error", "The frame at "+visit.URL+" was not loaded: "+visit.Err.Message)
	}
}
