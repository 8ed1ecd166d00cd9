package netapi

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/fetch"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/engine/wrapped"
)

// response keeps its headers and body in message, not in fetch.Response.
type response struct {
	wrapped.Value
	fetch.Response
	message
}

func init() {
	bind.DefineFor[*response](bind.Interface{Name: "Response", Members: responseMembers, Statics: responseStatics, Construct: func(c bind.Call) any {
		content, mime := extractBody(c, c.Arg(0))
		return newResponse(c, content, mime)
	}})
}

func responseMembers() []bind.Member {
	return append(messageMembers(),
		bind.Getter("type", func(_ bind.Call, p *response) any { return p.Type }),
		bind.Getter("url", func(_ bind.Call, p *response) any { return responseURL(&p.Response) }),
		bind.Getter("redirected", func(_ bind.Call, p *response) any { return len(p.Redirects) > 0 }),
		bind.Getter("status", func(_ bind.Call, p *response) any { return p.Status }),
		bind.Getter("ok", func(_ bind.Call, p *response) any { return p.OK() }),
		bind.Getter("statusText", func(_ bind.Call, p *response) any { return webidl.FromBytes(p.StatusText) }),
		bind.Method("clone", 0, func(c bind.Call, p *response) any { return &response{Response: p.Response, message: p.clone(c.Realm)} }),
	)
}

func responseStatics() []bind.Member {
	return []bind.Member{
		bind.Static("error", 0, func(bind.Call) any { return fixedResponse(fetch.Response{Type: "error"}) }),
		bind.Static("json", 1, func(c bind.Call) any {
			text := callJSON(c.Realm, "stringify", c.Arg(0))
			webidl.Require(c.Realm, !goja.IsUndefined(text), "The data is not JSON serializable")
			return newResponse(c, body{present: true, data: []byte(text.String())}, "application/json")
		}),
		bind.Static("redirect", 1, func(c bind.Call) any {
			url, err := window.Of(c).Doc.ResolveURL(c.String(0))
			webidl.Require(c.Realm, err == nil, "Failed to execute 'redirect' on 'Response': Invalid URL")
			status := http.StatusFound
			if c.Has(1) {
				status = c.Uint(1)
			}
			if !fetch.RedirectStatus(status) {
				return bind.RangeError("Failed to execute 'redirect' on 'Response': Invalid status code")
			}
			return fixedResponse(fetch.Response{Type: "default", Status: status, Headers: fetch.Headers{{"location", url.String()}}})
		}),
	}
}

func responseURL(answer *fetch.Response) string {
	if answer.URL == nil {
		return ""
	}
	return answer.URL.WithoutFragment()
}

// newResponse reads a ResponseInit from argument 1.
func newResponse(c bind.Call, content body, mime string) *response {
	webidl.NeedDictionary(c, 1)
	p := &response{Response: fetch.Response{Type: "default", Status: http.StatusOK}, message: message{&headers{guard: forResponse}, content}}
	if value := c.Option(1, "headers"); value != nil {
		p.headers.fill(c.Realm, value)
	}
	if value := c.Option(1, "status"); value != nil {
		p.Status = int(uint16(c.With(value).Uint(0)))
	}
	if p.Status < 200 || p.Status > 599 {
		c.Check(bind.RangeError(fmt.Sprintf("The status provided (%d) is outside the range [200, 599].", p.Status)))
	}
	p.StatusText = webidl.ByteString(c.Realm, webidl.TextOption(c, 1, "statusText", ""))
	isControl := func(r rune) bool { return r < ' ' && r != '\t' || r == 0x7f }
	webidl.Require(c.Realm, !strings.ContainsFunc(p.StatusText, isControl), "Invalid statusText")
	webidl.Require(c.Realm, !content.present || !fetch.NullBodyStatus(p.Status), "Response with null body status cannot have body")
	p.headers.defaultType(c.Realm, mime)
	return p
}

// fixedResponse has no body, and headers that script cannot change.
func fixedResponse(answer fetch.Response) *response {
	p := &response{Response: answer, message: message{headers: &headers{list: answer.Headers, guard: immutable}}}
	p.Headers, p.Body = nil, nil
	return p
}

func receivedResponse(answer *fetch.Response, signal *dom.AbortSignal) *response {
	p := fixedResponse(*answer)
	// Chromium gives an empty body, not none, where the status or method allows none.
	if answer.Status != 0 {
		p.body = body{present: true, data: answer.Body, abortedBy: signal}
	}
	return p
}
