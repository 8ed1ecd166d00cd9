package session_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/hesod/hesod/cassette"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/hesodtest"
	"github.com/hesod/hesod/session"
	"github.com/hesod/hesod/session/pages"
)

const (
	publicAddress  = "192.0.2.1"
	privateAddress = "10.0.0.1"
)

// internet is a made-up network. Whatever is dialled, the connection goes to
// one of two loopback sites: outside for publicAddress, and inside for the rest.
type internet struct {
	t               *testing.T
	outside, inside *hesodtest.Site
	live            *cassette.Live
	home            string
	manager         *session.Manager
	// rebound holds the names that have moved to the private address.
	rebound sync.Map
}

func newInternet(t *testing.T) *internet {
	routes := hesodtest.Routes{
		"/":       hesodtest.Respond(http.StatusOK, "<title>page</title>", "Connection: close"),
		"/secret": hesodtest.Respond(http.StatusOK, "secret", "Access-Control-Allow-Origin: *", "Access-Control-Allow-Headers: *"),
		"/to": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			hesodtest.Respond(http.StatusTemporaryRedirect, "", "Location: "+r.FormValue("url"), "Set-Cookie: a=b").ServeHTTP(w, r)
		}),
	}
	n := &internet{t: t, outside: hesodtest.Serve(t, routes), inside: hesodtest.Serve(t, routes), home: t.TempDir()}
	n.live = cassette.NewLive(cassette.Options{Resolver: n, Dialer: n})
	n.manager = n.newManager()
	return n
}

func (n *internet) newManager() *session.Manager {
	m := session.NewManager(session.Config{Transport: n.live, Home: n.home})
	n.t.Cleanup(m.Stop)
	return m
}

func (n *internet) LookupNetIP(_ context.Context, _, host string) ([]netip.Addr, error) {
	address := publicAddress
	if _, moved := n.rebound.Load(host); moved || strings.HasSuffix(host, ".lan") {
		address = privateAddress
	} else if host == "link-local.test" {
		address = "169.254.7.7"
	}
	return []netip.Addr{netip.MustParseAddr(address)}, nil
}

func (n *internet) DialContext(_ context.Context, network, address string) (net.Conn, error) {
	site := n.inside
	if strings.HasPrefix(address, publicAddress+":") {
		site = n.outside
	}
	return net.Dial(network, strings.TrimPrefix(site.URL, "http://"))
}

// visitor calls one session.
type visitor struct {
	*internet
	name string
}

func (n *internet) must(job func() (any, error), err error) {
	n.t.Helper()
	if err == nil {
		_, err = job()
	}
	if err != nil {
		n.t.Fatal(err)
	}
}

func (n *internet) visitor(naming session.Naming, options session.Options) visitor {
	n.t.Helper()
	if naming.Name == "" {
		naming.Name = fmt.Sprint("visitor", len(n.manager.List()))
	}
	n.must(n.manager.New(naming, options))
	return visitor{n, naming.Name}
}

// at starts a session that has opened each address in turn.
func (n *internet) at(addresses ...string) visitor {
	n.t.Helper()
	v := n.visitor(session.Naming{}, session.Options{})
	for _, address := range addresses {
		v.wantNavigation(address, "")
	}
	return v
}

// call gives a call's result, or the code of its fault.
func (v visitor) call(verb, key string, value any) (result, code string) {
	v.t.Helper()
	raw, _ := json.Marshal(map[string]any{"session_id": v.name, key: value})
	params, err := pages.Find(verb).Decode(raw)
	if err != nil {
		v.t.Fatal(err)
	}
	if raw, err = v.manager.Call(v.t.Context(), verb, params); err != nil {
		return "", fault.From(err).Code
	}
	return string(raw), ""
}

func (v visitor) wantNavigation(address, want string) {
	v.t.Helper()
	if _, code := v.call("navigate", "url", address); code != want {
		v.t.Errorf("%s: got the fault %q, want %q", address, code, want)
	}
}

// run runs a script, and lets all that it began come to an end.
func (v visitor) run(js string) {
	v.call("eval", "js", js)
	v.call("wait", "network_idle", true)
}

// waysToAsk are scripts that request the URL in `to`.
var waysToAsk = map[string]string{
	"fetch":       `fetch(to)`,
	"no-cors":     `fetch(to, {mode: "no-cors", method: "POST", body: "x"})`,
	"preflight":   `fetch(to, {headers: {"x-custom": "1"}})`,
	"redirect":    `fetch("/to?url=" + to)`,
	"xhr":         `{const x = new XMLHttpRequest; x.open("GET", to, false); x.send()}`,
	"beacon":      `navigator.sendBeacon(to, "x"); fetch(to, {keepalive: true})`,
	"script":      `document.head.append(Object.assign(document.createElement("script"), {src: to}))`,
	"module":      `import(to)`,
	"style sheet": `document.head.innerHTML = "<link rel=stylesheet href=" + to + ">"`,
	"frame":       `document.body.innerHTML = "<iframe src=" + to + "></iframe>"`,
	"srcdoc":      `document.body.innerHTML = '<iframe srcdoc="<script src=' + to + '></script>"></iframe>'`,
	"location":    `location = to`,
	"popup":       `open(to)`,
	"form":        `document.body.innerHTML = "<form method=post action=" + to + "></form>"; document.forms[0].submit()`,
	"refresh":     `document.head.innerHTML = '<meta http-equiv=refresh content="0;url=' + to + '">'`,
}

func (v visitor) ask(way, address string) {
	v.run(fmt.Sprintf("var to = %q; %s", address, waysToAsk[way]))
}

func TestOnlyAPrivatePageReachesPrivateAddresses(t *testing.T) {
	n := newInternet(t)
	// Each asker has a path of its own, because a beacon may arrive in the next one's turn.
	path := func(page, way string) string { return "/" + page + "/" + strings.ReplaceAll(way, " ", "-") }
	for way := range waysToAsk {
		n.at("http://public.test/").ask(way, "http://router.lan"+path("public", way))
		n.at("http://app.lan/").ask(way, "http://router.lan"+path("private", way))
		hesodtest.Eventually(t, "a private page's "+way, func() bool { return len(n.inside.Requests(path("private", way))) > 0 })
	}
	for way := range waysToAsk {
		n.inside.WantHits(path("public", way), 0)
	}
}

func TestPagesWithoutAnOriginCountAsPublic(t *testing.T) {
	n := newInternet(t)
	for _, page := range []string{"about:blank", "data:text/html,<title>page</title>"} {
		for _, way := range []string{"fetch", "location", "popup"} {
			n.at("http://app.lan/", page).ask(way, "http://router.lan/secret")
		}
		n.at(page).ask("fetch", "http://public.test/secret")
	}
	n.at("http://public.test/").run(`location = URL.createObjectURL(new Blob(["<script>fetch('http://router.lan/secret')</script>"], {type: "text/html"}))`)
	n.inside.WantHits("/secret", 0)
	n.outside.WantHits("/secret", 2)
}

func TestWhatTheCallerMayOpen(t *testing.T) {
	n := newInternet(t)
	v := n.at()
	v.wantNavigation("http://public.test/to?url=http://app.lan/", cassette.PrivateNetworkBlocked)
	v.wantNavigation("http://link-local.test/", cassette.PrivateNetworkBlocked)
	n.visitor(session.Naming{}, session.Options{NoPrivateNetworks: true}).wantNavigation("http://app.lan/", cassette.PrivateNetworkBlocked)
	if n.inside.Connections() > 0 {
		t.Error("a refused address was dialled")
	}

	// A sign-in comes back to the origin that the caller opened, and to no other.
	v.wantNavigation("http://app.lan/to?url="+url.QueryEscape("http://public.test/to?url=http://app.lan/"), "")
	v.wantNavigation("http://public.test/to?url=http://app.lan:8080/secret", cassette.PrivateNetworkBlocked)
	v.wantNavigation("http://public.test/", "")
	v.ask("fetch", "http://app.lan/secret")
	n.inside.WantHits("/secret", 0)
}

func TestRebindingGainsNothing(t *testing.T) {
	n := newInternet(t)
	for i, js := range []string{`fetch("/")`, `location.reload()`, `history.back()`, `location = "/"`, `open("/")`} {
		name := fmt.Sprintf("rebound%d.test", i)
		v := n.at("http://"+name+"/", "http://"+name+"/?second")
		n.rebound.Store(name, true)
		v.run(js)
		v.wantNavigation("http://"+name+"/", cassette.PrivateNetworkBlocked)
		if n.inside.Connections() > 0 {
			t.Fatalf("%s reached the private address", js)
		}
	}
}

func TestGoingBackDoesNotOpenAnOriginToPublicPages(t *testing.T) {
	n := newInternet(t)
	v := n.at("http://app.lan/")
	v.ask("location", "http://router.lan/?chosen-by-a-page")
	v.ask("location", "http://public.test/")
	v.run(`history.back()`)
	n.inside.WantHits("/", 3)
	v.wantNavigation("http://public.test/to?url=http://router.lan/secret", cassette.PrivateNetworkBlocked)
}

func TestGoingBackDoesNotLoadAFrameThatWasRefused(t *testing.T) {
	n := newInternet(t)
	v := n.at("http://app.lan/", "http://public.test/")
	v.ask("frame", "http://app.lan/secret")
	v.run(`frames[0].location = "/"`)
	v.run(`history.back()`)
	if result, _ := v.call("eval", "js", `location.host + " " + document.querySelector("iframe").contentDocument`); !strings.Contains(result, "public.test null") {
		t.Errorf("the frame did not go back: %s", result)
	}
	n.inside.WantHits("/secret", 0)
}

func TestCredentialsStayWithTheirOrigin(t *testing.T) {
	n := newInternet(t)
	for _, js := range []string{
		`fetch("/to?url=http://other.test/secret", {headers: {authorization: "Bearer token"}})`,
		`location = "http://user:token@public.test/to?url=//other.test/secret"`,
	} {
		n.at("http://public.test/to?url=/").run(js)
		if first := n.outside.Last("/to").Header; first.Get("Authorization") == "" || first.Get("Cookie") == "" {
			t.Errorf("%s: the first hop had no credentials: %v", js, first)
		}
		if second := n.outside.Last("/secret").Header; second.Get("Authorization")+second.Get("Cookie") != "" || strings.Contains(second.Get("Referer"), "token") {
			t.Errorf("%s: the second hop had credentials: %v", js, second)
		}
	}
	n.outside.WantHits("/secret", 2)
}

func TestPagesCannotReadFiles(t *testing.T) {
	n, path := newInternet(t), filepath.Join(t.TempDir(), "file.js")
	if err := os.WriteFile(path, []byte(`fetch("http://public.test/secret")`), 0o600); err != nil {
		t.Fatal(err)
	}
	address := "file://" + filepath.ToSlash(path)
	for _, way := range []string{"script", "module", "location", "popup", "frame", "refresh", "redirect"} {
		v := n.at("http://app.lan/")
		v.ask(way, address)
		if result, _ := v.call("eval", "js", `location.protocol`); result == "" || strings.Contains(result, "file:") {
			t.Errorf("%s: the page is now %s", way, result)
		}
	}
	if result, _ := n.at("http://app.lan/").call("eval", "js", fmt.Sprintf(`fetch(%q).then(r => r.text(), e => e.name)`, address)); !strings.Contains(result, `"value":"TypeError"`) {
		t.Errorf("fetch gave %s", result)
	}
	n.outside.WantHits("/secret", 0)
}

func TestHostListsHoldForEveryRequest(t *testing.T) {
	n := newInternet(t)
	for way := range waysToAsk {
		v := n.visitor(session.Naming{}, session.Options{AllowHosts: []string{"public.test"}})
		v.wantNavigation("http://public.test/", "")
		v.ask(way, "http://other.test/secret")
	}
	n.outside.WantHits("/secret", 0)
}

func TestHostSpellings(t *testing.T) {
	n := newInternet(t)
	v := n.visitor(session.Naming{}, session.Options{DenyHosts: []string{"Bad.Test.", "*.ads.test", "bücher.test", publicAddress, "2001:DB8:0::1"}})
	for host := range strings.FieldsSeq(`bad.test BAD.test bad.test. bad.test.. bad.test:8080 b%61d.test ｂad。test good.test@bad.test
		a.ads.test a.b.ADS.test. xn--bcher-kva.test BÜCHER.test
		192.0.2.1 192.0.2.1. 0xc0.0.513 3221225985 0300.0.2.1 [::ffff:192.0.2.1] [64:ff9b::c000:201] [2001:db8::0:1]:81`) {
		v.wantNavigation("http://"+host+"/", cassette.HostBlocked)
	}
	if n.outside.Connections()+n.inside.Connections() > 0 {
		t.Error("a denied host was dialled")
	}
	v.wantNavigation("http://good.test/to?url=http://bad.test/", cassette.HostBlocked)
	for _, host := range []string{"ads.test", "notads.test", "www.bad.test", "bad.test.good.test"} {
		v.wantNavigation("http://"+host+"/", "")
	}
	for _, pattern := range []string{"", "*", "*.", ".a.test", "a.*.test", "a.test:80", "[::1]:80", "http://a.test", "a.test/", "u@a.test", "a.test,b.test", "*.10.0.0.1"} {
		if _, err := n.manager.New(session.Naming{}, session.Options{AllowHosts: []string{pattern}}); err == nil {
			t.Errorf("%q was taken for a host", pattern)
		}
	}
}

func TestHostListsOutliveForksAndRestarts(t *testing.T) {
	n := newInternet(t)
	n.visitor(session.Naming{Name: "parent"}, session.Options{AllowHosts: []string{"*.good.test"}, DenyHosts: []string{"bad.good.test"}})
	n.must(n.manager.Fork(t.Context(), "parent", session.Naming{Name: "fork", Persist: true}, session.Receipting{}))
	wantLists := func() {
		v := visitor{n, "fork"}
		v.wantNavigation("http://www.good.test/", "")
		v.wantNavigation("http://bad.good.test/", cassette.HostBlocked)
		v.wantNavigation("http://other.test/", cassette.HostBlocked)
	}
	wantLists()
	// The first manager keeps its lock, so the second reads a copy.
	moved := t.TempDir()
	if err := os.CopyFS(moved, os.DirFS(n.home)); err != nil {
		t.Fatal(err)
	}
	n.home = moved
	n.manager = n.newManager()
	wantLists()
}
