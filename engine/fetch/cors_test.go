package fetch_test

import (
	"fmt"
	"testing"

	"github.com/hesod/hesod/engine/fetch"
	"github.com/hesod/hesod/engine/host"
)

const (
	allowAny         = "access-control-allow-origin: *"
	allowHome        = "access-control-allow-origin: https://a.test"
	allowCredentials = "access-control-allow-credentials: true"
)

var put = fetch.Request{Mode: "cors", Method: "PUT", Headers: fetch.Headers{{"x-b", "1"}, {"accept", "a/b"}, {"content-type", "a/b"}}}

func TestSharing(t *testing.T) {
	for _, c := range []struct {
		credentials string
		headers     []string
		shared      bool
	}{
		{"", nil, false},
		{"", []string{allowAny}, true},
		{"", []string{allowHome, allowHome}, false},
		{"", []string{"access-control-allow-origin: https://c.test"}, false},
		{"include", []string{allowAny, allowCredentials}, false},
		{"include", []string{allowHome}, false},
		{"include", []string{allowHome, allowCredentials}, true},
	} {
		_, code := newPage(t, home, reply(200, c.headers...)).load("https://b.test/", fetch.Request{Mode: "cors", Credentials: c.credentials})
		want(t, fmt.Sprint(c.credentials, c.headers), code == "", c.shared)
	}
}

func TestOnlyScriptGetsAFilteredResponse(t *testing.T) {
	for destination, wanted := range map[string]string{"": "opaque 0 ", "script": "opaque 200 body"} {
		response, _ := newPage(t, home, reply(200)).load("https://b.test/", fetch.Request{Destination: destination})
		want(t, destination, fmt.Sprintf("%s %d %s", response.Type, response.Status, response.Body), wanted)
	}
}

func TestPreflightIsKeptUntilItsMaxAge(t *testing.T) {
	granted := reply(200, allowHome, "access-control-allow-methods: GET, PUT", "access-control-allow-headers: X-B,Content-Type", "access-control-max-age: 60")
	p := newPage(t, home, granted)
	for _, gap := range []int64{0, 59_000, 2000} {
		if err := p.Scope.Begin(gap); err != nil {
			t.Fatal(err)
		}
		_, code := p.load("https://b.test/", put)
		want(t, "fault", code, "")
	}
	const preflight, request = "OPTIONS https://b.test/ access-control-request-headers=content-type,x-b\n", "PUT https://b.test/ x-b=1\n"
	want(t, "requests", p.trail("access-control-request-headers", "x-b")+"\n", preflight+request+request+preflight+request)
}

func TestRefusedPreflightSendsNothingMore(t *testing.T) {
	const anyMethod, anyHeader = "access-control-allow-methods: *", "access-control-allow-headers: *"
	for name, answer := range map[string]host.Response{
		"origin":   reply(204, anyMethod, anyHeader),
		"status":   reply(302, allowHome, allowCredentials, "location: /"),
		"method":   reply(204, allowHome, allowCredentials, "access-control-allow-headers: x-b, content-type"),
		"header":   reply(204, allowHome, allowCredentials, "access-control-allow-methods: PUT"),
		"wildcard": reply(204, allowHome, allowCredentials, anyMethod, anyHeader),
	} {
		p, request := newPage(t, home, answer), put
		request.Credentials = "include"
		_, code := p.load("https://b.test/", request)
		want(t, name, fmt.Sprintln(code, len(p.sent), p.sent[0].Credentials), fmt.Sprintln(fetch.BlockedByCORS, 1, false))
	}
}

func TestARedirectHomeStaysTainted(t *testing.T) {
	p := newPage(t, home, reply(302, allowAny, "location: https://a.test/private"), reply(200, allowHome))
	_, code := p.load("https://b.test/", cors)
	want(t, "fault", code, fetch.BlockedByCORS)
	want(t, "requests", p.trail("origin"), "GET https://b.test/ origin=https://a.test\nGET https://a.test/private origin=null")
	want(t, "cookies", p.sent[1].Credentials, false)
}

func TestSkipCORS(t *testing.T) {
	p := newPage(t, home, reply(200, "x-a: 1"))
	p.SkipCORS = true
	response, _ := p.load("https://b.test/", put)
	want(t, "requests", p.trail(), "PUT https://b.test/")
	want(t, "header", response.Headers.Get("X-A"), "1")
}
