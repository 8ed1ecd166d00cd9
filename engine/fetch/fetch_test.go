package fetch_test

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/fetch"
	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/weburl"
)

const home = "https://a.test/page?q#top"

var (
	navigation = fetch.Request{Mode: "navigate", Destination: "document"}
	cors       = fetch.Request{Mode: "cors"}
)

func TestTypedNavigation(t *testing.T) {
	p := newPage(t, "", reply(200, "content-type: Text/HTML; charset=x"))
	response, _ := p.load("https://me:p%40ss@a.test:6000/#f", navigation)
	want(t, "MIME", response.MIME(), "text/html")
	want(t, "request", p.trail("authorization", "referer", "origin", "sec-fetch-site", "sec-fetch-user", "user-agent"),
		"GET https://a.test:6000/ authorization=Basic bWU6cEBzcw== sec-fetch-site=none sec-fetch-user=?1 user-agent=hesod")
	sent := p.sent[0]
	want(t, "context", fmt.Sprint(sent.Navigation, sent.Credentials, sent.CrossSite, sent.From == ""), "true true false true")
}

func TestSiteOfARequest(t *testing.T) {
	for url, wanted := range map[string]string{
		"https://a.test/":     "same-origin cookies=true crossSite=false",
		"https://www.a.test/": "same-site cookies=false crossSite=false",
		"https://b.test/":     "cross-site cookies=false crossSite=true",
	} {
		p := newPage(t, home, reply(200))
		p.load(url, fetch.Request{})
		sent := p.sent[0]
		want(t, url, fmt.Sprintf("%s cookies=%t crossSite=%t", fetch.Headers(sent.Headers).Get("sec-fetch-site"), sent.Credentials, sent.CrossSite), wanted)
	}
}

func TestReferrerPolicies(t *testing.T) {
	const whole, origin = "https://a.test/page?q", "https://a.test/"
	for policy, wanted := range map[string][3]string{
		"":                           {whole, origin, ""},
		"no-referrer":                {},
		"no-referrer-when-downgrade": {whole, whole, ""},
		"origin, unknown":            {origin, origin, origin},
		"origin-when-cross-origin":   {whole, origin, origin},
		"same-origin":                {whole, "", ""},
		"strict-origin":              {origin, origin, ""},
		"no-referrer, unsafe-url":    {whole, whole, whole},
	} {
		for i, url := range []string{"https://a.test/", "https://b.test/", "http://b.test/"} {
			p := newPage(t, home, reply(200))
			p.ReferrerPolicy = policy
			response, _ := p.load(url, navigation)
			want(t, policy+" to "+url, fetch.Headers(p.sent[0].Headers).Get("referer"), wanted[i])
			want(t, "Referrer", response.Referrer, wanted[i])
		}
	}
}

func TestRefusedBeforeSending(t *testing.T) {
	for _, c := range []struct {
		url     string
		request fetch.Request
		code    string
	}{
		{"file:///notes.txt", navigation, fetch.UnsupportedScheme},
		{"about:config", cors, fetch.UnsupportedScheme},
		{"data:text/plain", cors, fetch.InvalidDataURL},
		{"blob:https://a.test/gone", cors, fetch.BlobNotFound},
		{"https://b.test:25/", cors, fetch.UnsafePort},
		{"http://b.test/", fetch.Request{Destination: "script"}, fetch.MixedContent},
		{"https://b.test/", fetch.Request{Mode: "same-origin"}, fetch.BlockedByCORS},
		{"https://a.test/", fetch.Request{Headers: fetch.Headers{{"a", "b\r\nc: d"}}}, fetch.InvalidRequest},
		{"https://a.test/", fetch.Request{Method: "GET /"}, fetch.InvalidRequest},
		{"https://a.test/", fetch.Request{Method: "POST", KeepAlive: true, Body: make([]byte, 65537)}, fetch.InvalidRequest},
	} {
		p := newPage(t, home, reply(200))
		_, code := p.load(c.url, c.request)
		want(t, c.url, code+p.trail(), c.code)
	}
}

func TestLocalSchemes(t *testing.T) {
	p := newPage(t, home)
	p.Blob = func(url string) (string, []byte, bool) { return "a/b", []byte(url), true }
	for url, wanted := range map[string]string{"data:;base64,aGk=": "text/plain hi", "about:blank": "text/html ", "blob:x#f": "a/b blob:x"} {
		response, _ := p.load(url, cors)
		want(t, url, response.MIME()+" "+string(response.Body), wanted)
	}
}

func TestIntegrity(t *testing.T) {
	sum := sha256.Sum256([]byte("body"))
	right := "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
	for metadata, wanted := range map[string]string{
		right: "", "sha256-AAAA " + right + "?x": "", "md5-AAAA": "",
		"sha256-AAAA": fetch.IntegrityMismatch, right + " sha512-AAAA": fetch.IntegrityMismatch,
	} {
		_, code := newPage(t, home, reply(200)).load("https://a.test/", fetch.Request{Integrity: metadata})
		want(t, metadata, code, wanted)
	}
	_, code := newPage(t, home, reply(200)).load("https://b.test/", fetch.Request{Integrity: right, Destination: "script"})
	want(t, "opaque response", code, fetch.IntegrityMismatch)
}

func TestHostErrorsPassThrough(t *testing.T) {
	refused := fault.New("connection_refused", "refused")
	var got error
	p := newPage(t, home, host.Response{Err: refused})
	p.Fetch(fetch.Request{URL: weburl.MustParse(home)}, func(_ *fetch.Response, err error) { got = err }).Block()
	want(t, "error", got, error(refused))
}

func TestAbortAndObserve(t *testing.T) {
	p := newPage(t, home, reply(302, "location: /next"), reply(200))
	var seen []string
	p.Observe = func(method, url string) func(int, error) {
		return func(status int, err error) {
			seen = append(seen, fmt.Sprintf("%s %s %d %t", method, url, status, err != nil))
		}
	}
	p.load("https://a.test/", cors)
	for _, url := range []string{"https://a.test/slow", "data:,"} {
		p.Fetch(fetch.Request{URL: weburl.MustParse(url)}, func(*fetch.Response, error) { t.Error("done ran after Abort") }).Abort()
	}
	(*fetch.Call)(nil).Abort()
	p.settle()
	want(t, "observed", strings.Join(seen, ", "), "GET https://a.test/ 302 false, GET https://a.test/next 200 false, GET https://a.test/slow 0 true")
	want(t, "aborted", fmt.Sprint(p.aborted), "[3]")
}

func TestPatience(t *testing.T) {
	for _, c := range []struct {
		url     string
		request fetch.Request
		waited  int64
	}{
		{"https://a.test/", fetch.Request{Beacon: true}, 0},
		{"https://b.test/", fetch.Request{Destination: "script"}, 1000},
		{"https://b.test/", cors, 2000},
		{"https://b.test/", fetch.Request{Destination: "script", Mode: "cors"}, 5000},
		{"https://cdn.a.test/", fetch.Request{Destination: "style"}, 5000},
	} {
		p := newPage(t, home)
		c.request.URL = weburl.MustParse(c.url)
		p.Fetch(c.request, func(*fetch.Response, error) {})
		p.settle()
		want(t, fmt.Sprint(c.url, c.request.Destination), p.Scope.Now(), c.waited)
	}
}

func TestContentType(t *testing.T) {
	for value, wanted := range map[string]string{
		`Text/HTML ; x="a,b;charset=no"; Charset="gbk"`: "text/html gbk",
		"text/plain;charset=gbk, text/html":             "text/html ",
		"text/html;charset=gbk, text/html, */*, bad":    "text/html gbk",
		"text": " ",
	} {
		essence, charset := fetch.ContentType(value)
		want(t, value, essence+" "+charset, wanted)
	}
}
