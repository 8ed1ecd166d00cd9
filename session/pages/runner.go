package pages

import (
	"cmp"
	"encoding/json"
	"slices"
	"sync"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/internal/fault"
)

// Call asks a runner to carry out one verb.
type Call struct {
	// Verb is a page verb's name, Peek, Glance or Pass.
	Verb   string
	Params json.RawMessage `cbor:",omitempty"`
	PageID string
	// Gap is the real time since the runner's last call, in milliseconds.
	Gap int64 `cbor:",omitempty"`
	// StorageChanged says that another runner has written to storage since then.
	StorageChanged bool `cbor:",omitempty"`
	// Entropy is the key that crypto draws from.
	Entropy []byte `cbor:",omitempty"`
	// Secrets are those that the params name. AllowScript lets the caller's script run beside them.
	Secrets     map[string]Secret `cbor:",omitempty"`
	Secrecy     Secrecy           `cbor:",omitzero"`
	AllowScript bool              `cbor:",omitempty"`
	// Passwords are those that were typed before a call that asks for a view.
	Passwords []string `cbor:",omitempty"`

	// Again says that the call was answered before, so that it need only give what [SameResult] compares.
	Again bool `cbor:",omitempty"`

	// A runner's first call has either Start, for a blank page, or Resume.
	Start  *engine.Options `cbor:",omitempty"`
	Resume *Resumption     `cbor:",omitempty"`
}

// Peek is the call that gives a page's [Final]. It is no step: no time passes and nothing changes.
const Peek = "peek"

// Reply is how a call ended.
type Reply struct {
	Result json.RawMessage
	Err    *fault.Error `cbor:",omitempty"`
	// Shortfall says that the result reports a failure, such as a wait that timed out, which ends a plan.
	Shortfall *fault.Error `cbor:",omitempty"`
	// Fetched are the call's downloads.
	Fetched []Fetched `cbor:",omitempty"`
	// Pages are the runner's open pages, oldest first.
	Pages []PageInfo
	// Cut says that script was stopped midway. Nothing can stop it twice at
	// the same place, so the runner is beyond use and the call beyond replay.
	Cut bool `cbor:",omitempty"`
	// Still says that the call changed nothing in the pages but their clock.
	Still bool `cbor:",omitempty"`

	// Secrecy is the call's, with what the call added.
	Secrecy Secrecy `cbor:",omitzero"`
	Typed   []Typed `cbor:",omitempty"`
	// DrewEntropy says that some page has drawn from crypto's key.
	DrewEntropy bool `cbor:",omitempty"`
}

// PageInfo is an open page.
type PageInfo struct {
	ID  string `json:"page_id"`
	URL string `json:"url"`
}

// Runner carries out calls on one browser, one at a time.
type Runner struct {
	host    Host
	browser *engine.Browser
	heso    bool
	// guard is that of the latest call.
	guard *guard
	// looked says that the latest step only looked at a page, and succeeded.
	looked bool

	mu        sync.Mutex
	interrupt error
}

// NewRunner makes a runner whose first call will make its browser.
func NewRunner(h Host) *Runner { return &Runner{host: h} }

func (r *Runner) start(options engine.Options, pageID string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.browser, r.heso = engine.New(r.host, options, pageID), options.Heso
	r.browser.Interrupt(r.interrupt)
	r.browser.MayInject = func(w *window.Window) bool { return r.guard.admitInjection(w) }
}

// Interrupt cuts off any script, from any goroutine, until it is called with nil.
func (r *Runner) Interrupt(reason error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.interrupt = reason
	if r.browser != nil {
		r.browser.Interrupt(reason)
	}
}

// call is what a handler works with.
type call struct {
	*engine.Page
	progress
	*guard
	only         []string
	again, still bool
	shortfall    *fault.Error
	fetched      []Fetched
}

// wants reports whether the caller wants any of these keys.
func (c *call) wants(keys ...string) bool {
	if c.again && !slices.ContainsFunc(keys, func(key string) bool { return !descriptive(key) }) {
		return false
	}
	return len(c.only) == 0 || c.asks(keys...) || c.asks("plat_hash")
}

// asks reports whether the caller named any of these keys.
func (c *call) asks(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(c.only, key) })
}

// Do carries out a call.
func (r *Runner) Do(request Call) (reply Reply) {
	r.guard = &guard{Secrecy: request.Secrecy, secrets: request.Secrets, allowScript: request.AllowScript}
	r.guard.passwords = request.Passwords
	defer func() {
		if cause := recover(); cause != nil {
			reply = Reply{Err: cutOff(cause), Cut: true}
		}
		reply.Secrecy, reply.Typed = r.guard.Secrecy, r.guard.typed
		if r.browser == nil {
			return
		}
		reply.DrewEntropy = r.browser.Random.DrewSecret()
		for _, tab := range r.browser.Tabs {
			reply.Pages = append(reply.Pages, PageInfo{tab.ID, tab.Window.Doc.URL.String()})
		}
	}()
	c := &call{guard: r.guard, again: request.Again}
	result, err := r.run(c, request)
	if err != nil {
		return Reply{Err: fault.From(err)}
	}
	return Reply{Result: result, Shortfall: c.shortfall, Fetched: c.fetched, Still: c.still}
}

func cutOff(cause any) *fault.Error {
	if interrupt, ok := cause.(*goja.InterruptedError); ok {
		return fault.From(interrupt.Value().(error))
	}
	if refusal, ok := cause.(*fault.Error); ok {
		return refusal
	}
	return fault.New("page_crashed", "the page crashed: %v", cause)
}

func (r *Runner) run(c *call, request Call) (json.RawMessage, error) {
	if request.Verb == Peek {
		return peek(r.browser.Page(request.PageID))
	}
	if request.Verb == Glance {
		return glance(r.browser.Page(request.PageID))
	}
	if request.Verb == Pass {
		request.Entropy = r.browser.Entropy
		return nil, r.begin(c, request)
	}
	v := Find(request.Verb)
	params, err := v.Decode(request.Params)
	if err != nil {
		return nil, err
	}
	c.only = params.Shared().Only
	if request.Resume != nil {
		err = r.resume(c, request.Resume)
	} else {
		// A popup may close itself as the call begins, and the default page is then another.
		err = r.begin(c, request)
		if params.Shared().PageID == "" && v.Name != "close" {
			c.Page = c.Survivor()
		}
	}
	still := r.watchStillness(c, err == nil && onlyLooks(v, params))
	if err != nil {
		return nil, err
	}
	r.offerCheckpoints(c)
	defer func() { r.browser.OnCheckpoint = nil }()
	handle := v.handle
	if c.Phase == finishing {
		handle = v.finish
	}
	c.Phase = midway
	result, err := handle(c, params)
	// Script may have turned the stop into an error of its own, or swallowed it.
	if err = cmp.Or(r.browser.Loop.Outcome(), err); err != nil {
		return nil, err
	}
	if err := c.addView(params, result); err != nil {
		return nil, err
	}
	c.MarkSeen()
	if c.still = still(); request.Resume != nil {
		return nil, nil // it would lack what came before the checkpoint
	}
	return c.encode(result)
}

func (r *Runner) begin(c *call, request Call) error {
	if request.Start != nil {
		r.start(*request.Start, request.PageID)
	}
	if request.StorageChanged {
		r.browser.ForgetStorage()
	}
	r.browser.Rekey(request.Entropy)
	c.Page = r.browser.Page(request.PageID)
	return r.browser.Begin(request.Gap)
}
