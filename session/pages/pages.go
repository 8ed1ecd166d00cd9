// Package pages declares the page verbs, and runs them beside the engine.
//
// Each verb is a params struct, a result struct and a handler, in one row of
// [Verbs]. A [Runner] holds one browser and takes a [Call] to a [Reply]. Both
// are plain data, as is everything that crosses the browser's host, so a
// session need not care where its runners live. A call that loads a document
// offers a checkpoint, from which a new runner can finish it.
//
// A handler computes only the result keys that the call wants. One key, view,
// is the page as compact text for a model. Each call has a guard, which keeps
// named secrets from the caller: it masks them, and refuses the scripts,
// searches and keys that would give one away.
package pages

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/verb"
)

// Common holds the parameters that every page verb takes.
type Common struct {
	SessionID string       `json:"session_id,omitempty" cli:"-" help:"A session's id or name (default: the connection's own session)."`
	PageID    string       `json:"page_id,omitempty" cli:"-" help:"The page (default: the newest)."`
	Only      []string     `json:"only,omitempty" cli:"commas" help:"Return just these keys of the result, and compute nothing else."`
	Timeout   *verb.Millis `json:"timeout_ms,omitempty" help:"Limit on each request, with its redirects and body (default 30s; 0 is none). For wait, how long to wait."`
	JSTimeout *verb.Millis `json:"js_timeout_ms,omitempty" help:"Limit on the real time that scripts take (default 30s; 0 is none)."`
	MayFail   bool         `json:"may_fail,omitempty" cli:"-" help:"In a plan: go on if this step fails."`
}

// Params is the params of any page verb.
type Params interface{ Shared() *Common }

// Shared gives the common parameters.
func (c *Common) Shared() *Common { return c }

// Verb is one page verb.
type Verb struct {
	verb.Spec
	// Navigates says that the verb needs no page yet: it makes one.
	Navigates bool
	// Reads says that its whole result is what a plat's step observed.
	Reads bool
	// Bind makes the verb that doors call, given how a session admits calls.
	Bind func(admit func(context.Context, *Verb, Params) (verb.Job, error)) *verb.Verb

	decoder *verb.Verb
	// handle carries the verb out. If it acts, it ends by calling finish, which is where a resumed call begins.
	handle, finish func(*call, Params) (any, error)
}

func define[P, R any](v Verb, handle, finish func(*call, *P) (R, error)) *Verb {
	v.Step = true
	v.handle = func(c *call, params Params) (any, error) { return handle(c, any(params).(*P)) }
	v.finish = func(c *call, params Params) (any, error) { return finish(c, any(params).(*P)) }
	v.Bind = func(admit func(context.Context, *Verb, Params) (verb.Job, error)) *verb.Verb {
		return verb.Ordered[P, R](v.Spec, func(ctx context.Context, params *P) (verb.Job, error) {
			return admit(ctx, &v, any(params).(Params))
		})
	}
	v.decoder = v.Bind(nil)
	return &v
}

func spec(topic verb.Topic, name, summary string, command *verb.Command, examples ...string) verb.Spec {
	return verb.Spec{Name: name, Summary: summary, Topic: topic, Examples: examples, Command: command}
}

var (
	onPage       = &verb.Command{OnPage: true}
	inSession    = &verb.Command{InSession: true}
	signedOnPage = &verb.Command{OnPage: true, Signed: true}
)

// Verbs lists the page verbs.
var Verbs = []*Verb{
	define(Verb{Spec: spec(verb.Reading, "open", "Open a URL in a new tab and summarize the page.", &verb.Command{Signed: true},
		"hesod open https://shop.example/ --only title,actions",
		"hesod open https://shop.example/ --session work  # later commands go on from here",
	), Navigates: true}, open, finishOpen),
	define(Verb{Spec: spec(verb.Sessions, "navigate", "Go to a URL in the current tab.", inSession,
		"hesod navigate https://shop.example/contact.html --session shop",
	), Navigates: true}, navigate, finishNavigate),
	define(Verb{Spec: spec(verb.Reading, "read", "Read the page: text, outline, actions, forms and console.", signedOnPage,
		"hesod read https://shop.example/ --format markdown --only text",
		"hesod read --session shop --selector form --max-bytes 2000 --only text",
	), Reads: true}, read, nil),
	define(Verb{Spec: spec(verb.Reading, "find", "List the elements that match a role, name, section or selector.", onPage,
		"hesod find https://shop.example/ --role button",
		"hesod find --session shop --selector 'input[required]'",
	), Reads: true}, find, nil),
	define(Verb{Spec: spec(verb.Reading, "tree", "Give the page's text, arranged under its headings.", onPage,
		"hesod tree https://shop.example/",
	), Reads: true}, tree, nil),
	define(Verb{Spec: spec(verb.Reading, "meta", "Give the page's metas, Open Graph and JSON-LD.", onPage,
		"hesod meta https://shop.example/",
	), Reads: true}, meta, nil),
	define(Verb{Spec: spec(verb.Reading, "ls", "List the sections below a path of the page's outline.", onPage,
		"hesod ls https://shop.example/contact.html /",
	), Reads: true}, ls, nil),
	define(Verb{Spec: spec(verb.Reading, "cat", "Give a section's text, or describe the element of a ref.", onPage,
		"hesod cat https://shop.example/contact.html /contact",
		"hesod cat https://shop.example/ @e1",
	), Reads: true}, cat, nil),
	define(Verb{Spec: spec(verb.Reading, "extract", "Give the page's data as JSON, from a map of names to selectors.", onPage,
		`hesod extract https://shop.example/contact.html '{"title": "h1", "links": ["a@href"]}'`,
	), Reads: true}, extractFields, nil),
	define(Verb{Spec: spec(verb.Acting, "click", "Click an element.", onPage,
		"hesod click --session shop --text 'Sign in'",
		"hesod click https://shop.example/contact.html @e0",
	)}, click, finishAct),
	define(Verb{Spec: spec(verb.Acting, "fill", "Replace a control's value.", onPage,
		"hesod fill --session shop --label Username demo",
		"hesod fill --session shop --label Password --secret SHOP  # set HESOD_SECRET_SHOP and HESOD_SECRET_SHOP_ORIGINS",
	)}, fill, finishAct),
	define(Verb{Spec: spec(verb.Acting, "press", "Press a key.", onPage,
		"hesod press --session shop --label Password Enter",
	)}, press, finishAct),
	define(Verb{Spec: spec(verb.Acting, "hover", "Move the pointer over an element.", onPage,
		"hesod hover --session shop --text 'Sign in'",
	)}, hover, finishAct),
	define(Verb{Spec: spec(verb.Acting, "check", "Check or uncheck a checkbox, radio button or switch.", onPage,
		"hesod check https://shop.example/contact.html --label Newsletter",
		"hesod check https://shop.example/contact.html --label Newsletter --checked=false",
	)}, check, finishAct),
	define(Verb{Spec: spec(verb.Acting, "upload", "Give files to a file input.", onPage,
		"hesod upload https://shop.example/contact.html --label Attachment --file urls.txt",
	)}, upload, finishAct),
	define(Verb{Spec: spec(verb.Acting, "submit", "Submit a form as Enter does.", onPage,
		"hesod submit https://shop.example/contact.html @form1 --field message=Hello",
	)}, submit, finishAct),
	define(Verb{Spec: spec(verb.Acting, "eval", "Run JavaScript in the page and give its value.", onPage,
		"hesod eval --session shop document.title",
		"hesod eval https://shop.example/ document.links.length",
	), Reads: true}, eval, finishEval),
	define(Verb{Spec: spec(verb.Acting, "wait", "Wait until a condition holds.", onPage,
		"hesod wait --session shop --text-contains 'Sign in' --timeout 5s",
		"hesod wait https://shop.example/ --selector-exists form",
	), Reads: true}, wait, finishWait),
	traversal("back", "Go back in the tab's history.", -1, "hesod back --session shop"),
	traversal("forward", "Go forward in the tab's history.", 1, "hesod forward --session shop"),
	traversal("reload", "Load the page again, with GET.", 0, "hesod reload --session shop"),
	define(Verb{Spec: spec(verb.Sessions, "close", "Close a page.", inSession,
		"hesod close --session shop",
	)}, closePage, nil),
}

// Find gives the page verb of that name, or nil.
func Find(name string) *Verb {
	if i := slices.IndexFunc(Verbs, func(v *Verb) bool { return v.Name == name }); i >= 0 {
		return Verbs[i]
	}
	return nil
}

// Decode reads the verb's params, and refuses keys that it does not know.
func (v *Verb) Decode(raw json.RawMessage) (Params, error) {
	params, err := v.decoder.DecodeStrict(raw)
	if err != nil {
		return nil, err
	}
	return params.(Params), nil
}

// CheckType refuses the params of another verb, which a Go caller can pass.
func (v *Verb) CheckType(params Params) error {
	if want := reflect.PointerTo(v.decoder.Params); reflect.TypeOf(params) != want || reflect.ValueOf(params).IsNil() {
		return fault.Input(fault.InvalidArgument, "`%s` takes a %v that is not nil, and was given a %T", v.Name, want, params)
	}
	return nil
}
