package fetch_test

import (
	"fmt"
	"testing"

	"github.com/hesod/hesod/engine/fetch"
)

func TestRedirectsRewriteTheMethod(t *testing.T) {
	const dropped, kept = " ", "a/b x"
	for _, c := range []struct {
		status       int
		method, next string
	}{
		{301, "POST", "GET " + dropped}, {302, "POST", "GET " + dropped}, {302, "PUT", "PUT " + kept},
		{303, "PUT", "GET " + dropped}, {307, "POST", "POST " + kept}, {308, "POST", "POST " + kept},
	} {
		p := newPage(t, home, reply(c.status, "location: /next"), reply(200))
		p.load("https://a.test/", fetch.Request{Method: c.method, Body: []byte("x"), Headers: fetch.Headers{{"content-type", "a/b"}}})
		next := p.sent[1]
		want(t, fmt.Sprint(c.status, c.method), fmt.Sprintf("%s %s %s", next.Method, fetch.Headers(next.Headers).Get("content-type"), next.Body), c.next)
	}
}

func TestRedirectThroughAnotherSite(t *testing.T) {
	p := newPage(t, home, reply(307, "location: https://b.test/caf\xe9"), reply(307, "location: https://a.test/back"), reply(200))
	request := navigation
	request.Method, request.Headers = "POST", fetch.Headers{{"authorization", "token"}}
	response, _ := p.load("https://a.test/#kept", request)
	want(t, "requests", p.trail("authorization", "origin", "referer", "sec-fetch-site"),
		`POST https://a.test/ authorization=token origin=https://a.test referer=https://a.test/page?q sec-fetch-site=same-origin
POST https://b.test/caf%E9 origin=null referer=https://a.test/ sec-fetch-site=cross-site
POST https://a.test/back origin=null referer=https://a.test/ sec-fetch-site=cross-site`)
	want(t, "URL", response.URL.String(), "https://a.test/back#kept")
	want(t, "redirect", response.Redirects[1], fetch.Redirect{From: "https://b.test/caf%E9#kept", To: "https://a.test/back#kept", Status: 307})
	want(t, "From", p.sent[2].From, "https://b.test")
	want(t, "CrossSite", fmt.Sprint(p.sent[1].CrossSite, p.sent[2].CrossSite), "true false")
	want(t, "the caller's headers", len(request.Headers), 1)
}

func TestBadRedirects(t *testing.T) {
	for _, c := range []struct {
		headers []string
		code    string
		sent    int
	}{
		{[]string{"location: /again"}, fetch.TooManyRedirects, 21},
		{[]string{"location: file:///notes.txt"}, fetch.UnsupportedScheme, 1},
		{[]string{"location: data:,x"}, fetch.UnsupportedScheme, 1},
		{[]string{"location: http://["}, fetch.InvalidRedirect, 1},
		{[]string{"location: /a", "location: /b"}, fetch.InvalidRedirect, 1},
		{[]string{"location: https://b.test:25/"}, fetch.UnsafePort, 1},
		{nil, "", 1},
	} {
		p := newPage(t, "", reply(302, c.headers...))
		_, code := p.load("https://a.test/", navigation)
		want(t, fmt.Sprint(c.headers), fmt.Sprint(code, len(p.sent)), fmt.Sprint(c.code, c.sent))
	}
}
