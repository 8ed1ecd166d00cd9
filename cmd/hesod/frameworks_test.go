//go:build conformance

package main

import (
	"bufio"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/hesod/hesod/examples/shop"
	"github.com/hesod/hesod/internal/hesodtest"
)

const (
	frameworkApps        = "testdata/frameworks/"
	mistypedShopPassword = "not-the-password-1357"
)

func TestServerRenderedFrameworks(t *testing.T) {
	for _, app := range []string{"next", "nuxt", "sveltekit"} {
		t.Run(app, func(t *testing.T) {
			origin := serveFrameworkApp(t, app)
			s := signInAndBrowseOrders(t, origin)

			// This time the server renders the table, and the page takes it over.
			s.Call("navigate", "url", origin+"/orders").Want(`{"title": "Orders", "failed_scripts": []}`)
			browseOrders(s)
			stampWithoutShopSecrets(t, s)
		})
	}
}

func TestAngular(t *testing.T) {
	site := httptest.NewServer(shop.New(os.DirFS(frameworkApps + "angular/dist")))
	t.Cleanup(site.Close)
	stampWithoutShopSecrets(t, signInAndBrowseOrders(t, site.URL))
}

// serveFrameworkApp starts a built app in front of a shop of its own, and gives its origin.
func serveFrameworkApp(t *testing.T, app string) string {
	t.Helper()
	backEnd := httptest.NewServer(shop.New(shop.Pages))
	t.Cleanup(backEnd.Close)
	server := exec.Command("node", frameworkApps+"serve.js", app)
	server.Env = append(os.Environ(), "SHOP_URL="+backEnd.URL, "NODE_ENV=production", "NEXT_TELEMETRY_DISABLED=1")
	server.Stderr = t.Output()
	input, err := server.StdinPipe()
	check(t, err)
	output, err := server.StdoutPipe()
	check(t, err)
	check(t, server.Start())
	t.Cleanup(func() {
		check(t, input.Close())
		check(t, server.Wait())
	})
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if strings.HasPrefix(lines.Text(), "http://") {
			return lines.Text()
		}
	}
	t.Fatal("the server ended before it was ready")
	return ""
}

func signInAndBrowseOrders(t *testing.T, origin string) *hesodtest.Session {
	s := hesodtest.Start(t).NewSession()
	s.Call("open", "url", origin+"/").Want(`{"failed_scripts": []}`)
	signIn := func(password string) {
		// A server renders the controls disabled, and hydration enables them.
		waitForApp(s, "selector_exists", "button:enabled")
		s.Call("fill", "label", "Username", "value", shop.Username).OK()
		s.Call("fill", "label", "Password", "value", password).OK()
		s.Call("click", "selector", "button").OK()
	}
	inOneDocument(s, func() {
		signIn(mistypedShopPassword)
		waitForApp(s, "text_contains", "Wrong username or password.")
		signIn(shop.Password)
		waitForApp(s, "selector_exists", "table").Want(`{"url": "` + origin + `/orders"}`)
	})
	browseOrders(s)
	return s
}

func browseOrders(s *hesodtest.Session) {
	const (
		mug   = `{"Item": "Enamel mug", "Total": "$24.00"}`
		press = `{"Item": "Café press", "Total": "$38.50"}`
		pegs  = `{"Item": "Tent pegs <steel> & mallet", "Total": "$17.99"}`
	)
	wantRows := func(rows ...string) {
		s.Call("extract", "fields", params{"rows": "table"}).At("data.rows").Want("[" + strings.Join(rows, ",") + "]")
	}
	inOneDocument(s, func() {
		waitForApp(s, "selector_exists", "input:enabled")
		wantRows(mug, press, pegs)
		s.Call("fill", "label", "Filter", "value", "PEGS").OK()
		wantRows(pegs)
		s.Call("click", "text", "Tent pegs").OK()
		waitForApp(s, "text_contains", "12 × Tent pegs").Want(`{"url": "*/orders/1003"}`)
		s.Call("back").OK()
		waitForApp(s, "selector_exists", "table")
		wantRows(mug, press, pegs)
	})
	s.Call("read").Want(`{"title": "Orders", "url": "*/orders", "failed_scripts": [], "console": []}`)
}

func stampWithoutShopSecrets(t *testing.T, s *hesodtest.Session) {
	t.Helper()
	cookie, err := url.QueryUnescape(s.Call("session.export").Want(`{"cookies": [{"httpOnly": true}]}`).Text("cookies.0.value"))
	check(t, err)
	// An app's cookie wraps the shop's, name and all.
	session := cookie[strings.LastIndex(cookie, "=")+1:]
	stampConfirmed(t, s, shop.Password, mistypedShopPassword, session)
}

// inOneDocument expects the app's own script to do all the navigating that the steps cause.
func inOneDocument(s *hesodtest.Session, steps func()) {
	s.Eval(`window.sameDocument = true`)
	steps()
	s.Eval(`window.sameDocument === true`).Want(`true`)
}

func waitForApp(s *hesodtest.Session, condition, value string) hesodtest.Reply {
	return s.Call("wait", condition, value).Want(`{"ok": true}`)
}
