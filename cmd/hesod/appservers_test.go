//go:build conformance

package main

import (
	"bufio"
	"bytes"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hesod/hesod/examples/shop"
)

// appServers are a test's loopback servers. They note the secrets that pass, apart from hesod's own search.
type appServers struct {
	t    *testing.T
	mu   sync.Mutex
	seen map[string][]string // by the name of the cookie, header or field
}

func newAppServers(t *testing.T) *appServers {
	return &appServers{t: t, seen: map[string][]string{}}
}

func (a *appServers) note(name, value string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if value != "" && !slices.Contains(a.seen[name], value) {
		a.seen[name] = append(a.seen[name], value)
	}
}

func (a *appServers) secrets() []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.seen) == 0 {
		a.t.Error("the servers saw no secret, so nobody signed in")
	}
	return slices.Concat(slices.Collect(maps.Values(a.seen))...)
}

// serve gives the origin of a new server.
func (a *appServers) serve(handler http.Handler) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for _, cookie := range r.Cookies() {
			a.note(cookie.Name, cookie.Value)
		}
		a.note("Authorization", strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
		body, _ := io.ReadAll(r.Body) // the handler refuses a body that was cut short
		r.Body = io.NopCloser(bytes.NewReader(body))
		fields, _ := url.ParseQuery(string(body)) // not every body is a form
		for _, name := range []string{"code", "code_verifier"} {
			a.note(name, fields.Get(name))
		}
		handler.ServeHTTP(w, r)
	}))
	a.t.Cleanup(server.Close)
	return server.URL
}

// serveProvider starts an OpenID provider for one client, on another site, and gives its issuer.
func (a *appServers) serveProvider(client string) string {
	cmd := exec.CommandContext(a.t.Context(), "node", appsFolder+"oidc/provider.server.js")
	var backEnd *url.URL
	issuer := strings.Replace(a.serve(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(backEnd)
		r.Out.Host = r.In.Host
	}}), "127.0.0.1", "localhost", 1)
	cmd.Args = append(cmd.Args, issuer, client, shop.Username, shop.Password)
	cmd.Stderr = a.t.Output()
	stdout, err := cmd.StdoutPipe()
	check(a.t, err)
	check(a.t, cmd.Start())
	a.t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	address, err := bufio.NewReader(stdout).ReadString('\n')
	check(a.t, err)
	backEnd, err = url.Parse(strings.TrimSpace(address))
	check(a.t, err)
	return issuer
}
