package window

import (
	"encoding/hex"
	"time"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/animation"
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/fetch"
	"github.com/hesod/hesod/engine/input"
	"github.com/hesod/hesod/engine/js"
	"github.com/hesod/hesod/engine/loop"
	"github.com/hesod/hesod/internal/limits"
)

// Window is one document with everything that ends when its frame leaves it.
type Window struct {
	Group  *Group
	Tab    *Tab
	Frame  *Frame
	Doc    *dom.Document
	Scope  *loop.Scope
	Fetch  *fetch.Client
	Random *Random
	standing
	// Worker is set if this is the global scope of one.
	Worker *Worker
	// Blobs resolves the blob: URLs that the document has made. It may be nil.
	Blobs func(url string) (mime string, body []byte, ok bool)

	// Response is what the document was made from, and Source its body as text.
	Response *fetch.Response
	Source   string
	// InputURL is the address as the caller typed it, or as the page asked for it.
	InputURL string
	Referrer string
	// TimeOrigin is when the navigation began, in Unix milliseconds.
	TimeOrigin int64

	// Event is the event whose listener is running.
	Event *dom.Event
	// CurrentScript is the classic script that is running.
	CurrentScript *dom.Node
	Scripts       ScriptCounts
	FailedScripts []FailedScript
	ConsoleErrors int
	// IntersectionTargets counts what observers are waiting to see.
	IntersectionTargets int

	// identity is that of the document's history entries, and restoredState is history.state as it was made for restoredEntry.
	identity      *identity
	restoredEntry *entry
	restoredState goja.Value

	loader
	listeners dom.Listeners
	frames    []*Frame
	workers   []*Worker
	// activated says that the user has acted on the document.
	activated        bool
	realm            *bind.Realm
	reporting        bool
	injectionFailure string
	parts            map[any]any
}

// Listeners gives the window's listeners. A window is no [dom.Target], since its realm and not the window keeps its wrapper.
func (w *Window) Listeners() *dom.Listeners { return &w.listeners }

// begin makes w the frame's window, with an empty document. It keeps only its script and its listeners, if it has any.
func (w *Window) begin(f *Frame, response *fetch.Response, started int64, creator *Window) {
	g := f.tab.Group
	if creator == w {
		creator = new(*w)
	}
	*w = Window{
		listeners: w.listeners, realm: w.realm, standing: f.standingOf(response, creator),
		Group: g, Tab: f.tab, Frame: f, Doc: dom.NewDocument(response.URL), Scope: g.Loop.NewScope(), Random: g.Random,
		Response: response, InputURL: response.URL.String(), TimeOrigin: started,
	}
	f.Window, w.Doc.View, w.Doc.MostNodes = w, w, g.Limits.Of(limits.DOMNodes)
	w.Scope.Impatient = w.ThirdParty()
	w.connect()
	if creator != nil && response.URL.Scheme() == "about" {
		w.Doc.InheritedBase, w.Fetch.ReferrerPolicy = creator.Doc.BaseURL(), creator.Fetch.ReferrerPolicy
	}
	if f.element != nil {
		f.element.SetContentDocument(w.Doc)
	}
}

// connect gives the window its way to the network.
func (w *Window) connect() {
	w.Fetch = w.Group.newClient(w.Scope, w.Origin)
	w.Fetch.URL, w.Fetch.Blob, w.Fetch.Ancestors = w.Address, w.findBlob, w.Frame.AncestorOrigins()
	if w.opaque != nil {
		w.Fetch.Precursor = w.Address().Origin()
	}
	w.Fetch.ReferrerPolicy = w.Response.Headers.Get("referrer-policy")
}

func (g *Group) newClient(scope *loop.Scope, origin string) *fetch.Client {
	return &fetch.Client{Scope: scope, Origin: origin, UserAgent: g.UserAgent, SkipCORS: g.SkipCORS, Limits: g.Limits, Observe: g.observeRequest}
}

// Of gives the window in whose realm a call runs.
func Of(c bind.Call) *Window { return c.Global.(*Window) }

// Caller gives the window whose script made a call, which may be on another window's object.
func Caller(c bind.Call) *Window { return c.Caller().Global.(*Window) }

// Realm gives the window's JavaScript, and starts it if need be.
func (w *Window) Realm() *bind.Realm {
	if w.realm == nil {
		runtime := js.New(js.Options{
			Now:    func() time.Time { return time.UnixMilli(w.Scope.Read()) },
			Random: w.Random.Float,
		})
		runtime.SetLoader(moduleLoader{w})
		w.realm = bind.NewRealm(runtime, w, w.Report)
		w.Group.addRuntime(runtime.VM)
		animation.Start(w.Doc, w)
	}
	return w.realm
}

// RanScript reports whether the window has started JavaScript.
func (w *Window) RanScript() bool { return w.realm != nil }

// Timestamp is the time since the time origin, in milliseconds.
func (w *Window) Timestamp() float64 { return float64(w.Scope.Now() - w.TimeOrigin) }

// Activation gives what a click on n does.
func (w *Window) Activation(n *dom.Node, click *dom.Event) dom.Activation {
	return input.Activation(n, click)
}

// Queue runs a task later, unless the document is gone by then.
func (w *Window) Queue(task func()) { w.Scope.Queue(task) }

// Boundary makes up a multipart boundary.
func (w *Window) Boundary() string {
	var random [8]byte
	w.Random.Name(random[:])
	return "----WebKitFormBoundary" + hex.EncodeToString(random[:])
}

// Submitted notes an attempt to submit a form.
func (w *Window) Submitted(report input.SubmitReport) {
	w.Group.Effects.Submits = append(w.Group.Effects.Submits, report)
}

// Dispatch sends an event to a target that is no node, and so cannot tell whose clock stamps the event.
func (w *Window) Dispatch(target dom.EventTarget, e *dom.Event) {
	e.TimeStamp = w.Timestamp()
	dom.Dispatch(target, e)
}
