package main

import (
	"encoding/binary"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hesod/hesod/internal/hesodtest"
)

func wantNotInPlat(t *testing.T, s *hesodtest.Session, values ...string) {
	t.Helper()
	plat := s.Call("session.stamp", "no_sign", true).JSON("")
	for _, value := range values {
		wantEqual(t, "the plat holds "+value, strings.Contains(plat, value), false)
	}
}

func TestCredentialHeadersStayWithTheirOrigin(t *testing.T) {
	t.Parallel()
	other := hesodtest.Serve(t, routes{"/": `<script>if (!sessionStorage.again) { sessionStorage.again = 1; location.reload() }</script>`})
	echo := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.Header.Get("X-Api-Key")) })
	site := hesodtest.Serve(t, routes{"/": `<script>fetch("/api")</script><a href="/away">Away</a>`, "/api": echo, "/away": hesodtest.Respond(302, "", "Location: "+other.URL)})
	d := hesodtest.Start(t)
	s := d.NewSession("persist", true, "headers", params{"x-api-key": "Zq81LmTx04", "Accept-Language": "fi-FI"})
	s.Call("open", "url", site.URL).OK()
	wantEqual(t, "key", site.Last("/api").Header.Get("X-Api-Key"), "Zq81LmTx04")
	d.Restart()
	s = &hesodtest.Session{Daemon: d, ID: s.Call("session.fork").Text("session_id")}
	s.Call("click", "text", "Away").OK()
	wantEqual(t, "key in a fork", site.Last("/away").Header.Get("X-Api-Key"), "Zq81LmTx04")
	other.WantHits("/", 2)
	for _, request := range other.Requests("/") {
		wantEqual(t, "headers elsewhere", request.Header.Get("X-Api-Key")+request.Header.Get("Accept-Language"), "fi-FI")
	}
	wantNotInPlat(t, s, "Zq81LmTx04", "fi-FI")

	for _, bad := range []params{{"X-A": "1\r\nX-B: 2"}, {"X A": "1"}, {"host": "a"}, {"X-A": "1", "x-a": "2"}} {
		d.Call("session.new", "headers", bad).WantError("invalid_argument")
	}
}

func TestBasicChallengesAreAnsweredOnlyToTheirOrigin(t *testing.T) {
	t.Parallel()
	site := hesodtest.Serve(t, routes{"/": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); user != "user" || password != "pä:ss-7Hq2" {
			hesodtest.Respond(401, "who?", `WWW-Authenticate: Negotiate, Basic realm="r"`).ServeHTTP(w, r)
			return
		}
		_, _ = io.WriteString(w, `<!doctype html><form method=post><input name=a value=b><button>Go</button></form>`)
	})})
	d := hesodtest.Start(t)
	s := d.NewSession("http_credentials", params{"username": "user", "password": "pä:ss-7Hq2", "origin": site.URL})
	s.Call("open", "url", site.URL).Want(`{"http_status": 200}`)
	wantEqual(t, "unasked", site.Requests("/")[0].Header.Get("Authorization"), "")
	s.Call("click", "text", "Go").Want(`{"http_status": 200}`)
	wantEqual(t, "body", site.Last("/").Body, "a=b")
	s.Call("open", "url", site.OtherURL).Want(`{"http_status": 401}`)
	site.WantHits("/", 5)
	wantNotInPlat(t, s, "7Hq2", "dXNlcjpw")
	d.NewSession("http_credentials", params{"username": "wrong"}).Call("open", "url", site.URL).Want(`{"http_status": 401}`)
	site.WantHits("/", 7)
}

// relay joins a client to an address until either hangs up.
func relay(client net.Conn, address, accepted string) {
	defer func() { _ = client.Close() }()
	server, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(server, client)
		_ = server.Close()
	}()
	_, _ = io.Copy(client, io.MultiReader(strings.NewReader(accepted), server))
}

func httpProxy(used *atomic.Int32) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch used.Add(1); {
		case r.Header.Get("Proxy-Authorization") != "Basic dTpwQHNzV29yZA==":
			w.WriteHeader(http.StatusProxyAuthRequired)
		case r.Method == http.MethodConnect:
			if client, _, err := http.NewResponseController(w).Hijack(); err == nil {
				relay(client, r.Host, "HTTP/1.1 200 OK\r\n\r\n")
			}
		default:
			(&httputil.ReverseProxy{Rewrite: func(*httputil.ProxyRequest) {}}).ServeHTTP(w, r)
		}
	})
}

func serveSOCKS(t *testing.T, used *atomic.Int32) (address string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			used.Add(1)
			answer := func(reply string) []byte {
				_, _ = io.WriteString(client, reply)
				next := make([]byte, 512)
				n, _ := client.Read(next)
				return next[:n]
			}
			answer("")
			if string(answer("\x05\x02")) != "\x01\x01u\x08p@ssWord" {
				answer("\x01\x01")
			} else if to := answer("\x01\x00"); len(to) == 10 {
				go relay(client, "127.0.0.1:"+strconv.Itoa(int(binary.BigEndian.Uint16(to[8:]))), "\x05\x00\x00\x01\x00\x00\x00\x00\x00\x00")
			}
		}
	}()
	return listener.Addr().String()
}

func TestProxiesAndPrivateAuthorities(t *testing.T) {
	t.Parallel()
	var used atomic.Int32
	page := hesodtest.Respond(200, "<title>Here</title>", "Content-Type: text/html")
	serve := func(handler http.Handler, start func(*httptest.Server)) *httptest.Server {
		server := httptest.NewUnstartedServer(handler)
		server.Config.ErrorLog = log.New(io.Discard, "", 0)
		start(server)
		t.Cleanup(server.Close)
		return server
	}
	plain, secure := serve(page, (*httptest.Server).Start), serve(page, (*httptest.Server).StartTLS)
	d := hesodtest.Start(t)
	check(t, os.WriteFile(filepath.Join(d.Dir, "ca.pem"), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw}), 0o600))
	d.NewSession("ca_file", "ca.pem").Call("open", "url", secure.URL).Want(`{"title": "Here"}`)
	d.NewSession().Call("open", "url", secure.URL).WantError("tls")

	for _, proxy := range []string{serve(httpProxy(&used), (*httptest.Server).Start).URL, serve(httpProxy(&used), (*httptest.Server).StartTLS).URL, "socks5://" + serveSOCKS(t, &used)} {
		scheme, address, _ := strings.Cut(proxy, "://")
		right, wrong := d.NewSession("proxy", scheme+"://u:p%40ssWord@"+address, "ca_file", "ca.pem"), d.NewSession("proxy", scheme+"://u:no@"+address, "ca_file", "ca.pem")
		used.Store(0)
		for _, url := range []string{plain.URL + "/a|b", secure.URL} {
			right.Call("open", "url", url).Want(`{"title": "Here"}`)
			wrong.Call("open", "url", url).WantError("proxy_failed")
		}
		d.NewSession("proxy", proxy, "no_private_networks", true).Call("open", "url", plain.URL).WantError("private_network_blocked")
		wantEqual(t, "uses of "+scheme, used.Load(), 4)
		wantNotInPlat(t, right, address, "ssWord")
		wantNotInPlat(t, wrong, address)
	}
	d.Call("session.new", "proxy", "ftp://127.0.0.1").WantError("invalid_argument")
}
