package netapi

import (
	"net/http"
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/fetch"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/engine/wrapped"
)

// defaultReferrer stands for the document's URL.
const defaultReferrer = "about:client"

// request keeps its headers and body in message, not in fetch.Request.
type request struct {
	wrapped.Value
	fetch.Request
	message
	referrer string
	signal   *dom.AbortSignal
}

func init() {
	bind.DefineFor[*request](bind.Interface{Name: "Request", Members: requestMembers, Construct: func(c bind.Call) any { return newRequest(c) }})
}

func requestMembers() []bind.Member {
	attribute := func(name string, get func(*request) any) bind.Member {
		return bind.Getter(name, func(_ bind.Call, q *request) any { return get(q) })
	}
	return append(messageMembers(),
		attribute("method", func(q *request) any { return q.Method }),
		attribute("url", func(q *request) any { return q.URL.String() }),
		attribute("destination", func(q *request) any { return q.Destination }),
		attribute("referrer", func(q *request) any { return q.referrer }),
		attribute("referrerPolicy", func(q *request) any { return q.ReferrerPolicy }),
		attribute("mode", func(q *request) any { return q.Mode }),
		attribute("credentials", func(q *request) any { return q.Credentials }),
		attribute("cache", func(q *request) any { return q.Cache }),
		attribute("redirect", func(q *request) any { return q.Redirect }),
		attribute("integrity", func(q *request) any { return q.Integrity }),
		attribute("keepalive", func(q *request) any { return q.KeepAlive }),
		attribute("signal", func(q *request) any { return q.signal }),
		attribute("duplex", func(*request) any { return "half" }),
		bind.Method("clone", 0, func(c bind.Call, q *request) any {
			return &request{Request: q.Request, message: q.clone(c.Realm), referrer: q.referrer, signal: dom.AnySignal(q.signal)}
		}),
	)
}

// newRequest reads the arguments of the constructor, which are those of fetch too.
func newRequest(c bind.Call) *request {
	webidl.NeedArgs(c, 1)
	input, ok := bind.Unwrap[*request](c.Realm, c.Arg(0))
	if !ok {
		input = plainRequest(c)
	}
	webidl.NeedDictionary(c, 1)
	q := &request{Request: input.Request, referrer: input.referrer}
	q.readOptions(c)
	q.readReferrer(c)
	q.follow(c, input.signal)
	q.readHeaders(c, input.headers)
	q.readBody(c, &input.body)
	return q
}

// plainRequest is a GET of the URL in argument 0.
func plainRequest(c bind.Call) *request {
	address := c.String(0)
	url, err := window.Of(c).Doc.ResolveURL(address)
	webidl.Require(c.Realm, err == nil, "Failed to parse URL from %s", address)
	webidl.Require(c.Realm, !fetch.HasCredentials(url), "Request cannot be constructed from a URL that includes credentials.")
	return &request{
		Request: fetch.Request{Method: http.MethodGet, URL: url, Mode: "cors", Credentials: "same-origin", Redirect: "follow", Cache: "default"},
		message: message{headers: &headers{}}, referrer: defaultReferrer,
	}
}

func (q *request) readOptions(c bind.Call) {
	q.Cache = webidl.EnumOption(c, 1, "cache", q.Cache, "default", "no-store", "reload", "no-cache", "force-cache", "only-if-cached")
	q.Credentials = webidl.EnumOption(c, 1, "credentials", q.Credentials, "omit", "same-origin", "include")
	q.Integrity = webidl.TextOption(c, 1, "integrity", q.Integrity)
	q.Mode = webidl.EnumOption(c, 1, "mode", q.Mode, "cors", "no-cors", "same-origin")
	q.Redirect = webidl.EnumOption(c, 1, "redirect", q.Redirect, "follow", "error", "manual")
	q.ReferrerPolicy = webidl.EnumOption(c, 1, "referrerPolicy", q.ReferrerPolicy, slices.Concat(fetch.ReferrerPolicies, []string{""})...)
	if value := c.Option(1, "keepalive"); value != nil {
		q.KeepAlive = value.ToBoolean()
	}
	q.Method = fetch.NormalizeMethod(webidl.TextOption(c, 1, "method", q.Method))
	webidl.Require(c.Realm, fetch.IsToken(q.Method), "'%s' is not a valid HTTP method.", q.Method)
	webidl.Require(c.Realm, !fetch.ForbiddenMethod(q.Method), "'%s' HTTP method is unsupported.", q.Method)
	webidl.Require(c.Realm, q.Mode != "no-cors" || fetch.SafeMethod(q.Method), "'%s' is unsupported in no-cors mode.", q.Method)
	webidl.Require(c.Realm, q.Cache != "only-if-cached" || q.Mode == "same-origin", "'only-if-cached' can be set only with 'same-origin' mode")
}

func (q *request) readReferrer(c bind.Call) {
	value := c.Option(1, "referrer")
	if value == nil {
		return
	}
	if q.referrer, q.Referrer = c.Text(value), nil; q.referrer == "" {
		return
	}
	w := window.Of(c)
	url, err := w.Doc.ResolveURL(q.referrer)
	webidl.Require(c.Realm, err == nil, "Referrer '%s' is not a valid URL.", q.referrer)
	q.referrer = defaultReferrer
	if url.IsHTTP() && url.Origin() == w.Origin {
		q.referrer, q.Referrer = url.String(), url
	}
}

// follow gives the request a signal of its own, which aborts with the given or the inherited one.
func (q *request) follow(c bind.Call, signal *dom.AbortSignal) {
	if value := c.Option(1, "signal"); value != nil {
		signal = bind.NullableArg[*dom.AbortSignal](c.With(value), 0, "AbortSignal")
	}
	q.signal = dom.AnySignal()
	if signal != nil {
		q.signal = dom.AnySignal(signal)
	}
}

func (q *request) readHeaders(c bind.Call, inherited *headers) {
	q.headers = &headers{guard: forRequest}
	if q.Mode == "no-cors" {
		q.headers.guard = forNoCORSRequest
	}
	if value := c.Option(1, "headers"); value != nil {
		q.headers.fill(c.Realm, value)
		return
	}
	for _, header := range inherited.list {
		q.headers.add(c.Realm, header[0], header[1])
	}
}

func (q *request) readBody(c bind.Call, inherited *body) {
	given, mime := extractBody(c, c.Option(1, "body"))
	duplex := webidl.EnumOption(c, 1, "duplex", "", "half")
	if given.present || inherited.present {
		webidl.Require(c.Realm, q.Method != http.MethodGet && q.Method != http.MethodHead, "Request with GET/HEAD method cannot have body.")
	}
	if given.stream != nil {
		webidl.Require(c.Realm, duplex != "", "The `duplex` member must be specified for a request with a streaming body")
		webidl.Require(c.Realm, !q.KeepAlive && q.Mode != "no-cors", "A keepalive or no-cors request cannot have a streaming body.")
		q.ForcePreflight = true
	}
	q.body = given
	if !given.present {
		q.body = inherited.transfer(c.Realm)
	}
	q.headers.defaultType(c.Realm, mime)
}
