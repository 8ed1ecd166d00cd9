package hesodtest

import (
	"bytes"
	"cmp"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// Routes maps each path to an http.Handler, or to a string: HTML, unless the
// path ends in .js, .css, .json or .txt. Any other path is a 404.
type Routes map[string]any

var contentTypes = map[string]string{".js": "text/javascript", ".css": "text/css", ".json": "application/json", ".txt": "text/plain"}

// Site is a loopback server that logs what it is asked.
type Site struct {
	// URL is its origin. OtherURL is the same server under another name, and so another site.
	URL, OtherURL string

	t           testing.TB
	routes      Routes
	server      *httptest.Server
	connections atomic.Int64
	mu          sync.Mutex
	requests    []Request
}

// Request is one that a site received.
type Request struct {
	Method, Path, Query, Body string
	Header                    http.Header
}

// Serve starts a site that ends with the test.
func Serve(t testing.TB, routes Routes) *Site {
	s := &Site{t: t, routes: routes}
	s.server = httptest.NewUnstartedServer(http.HandlerFunc(s.answer))
	s.server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			s.connections.Add(1)
		}
	}
	s.server.Start()
	t.Cleanup(s.Close)
	s.URL, s.OtherURL = s.server.URL, strings.Replace(s.server.URL, "127.0.0.1", "localhost", 1)
	return s
}

func (s *Site) answer(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // what came of an aborted request is logged too
	r.Body = io.NopCloser(bytes.NewReader(body))
	s.mu.Lock()
	s.requests = append(s.requests, Request{r.Method, r.URL.Path, r.URL.RawQuery, string(body), r.Header})
	s.mu.Unlock()
	switch route := s.routes[r.URL.Path].(type) {
	case nil:
		http.NotFound(w, r)
	case string:
		Respond(http.StatusOK, route).ServeHTTP(w, r)
	default:
		route.(http.Handler).ServeHTTP(w, r)
	}
}

// Close switches the site off.
func (s *Site) Close() {
	s.server.CloseClientConnections()
	s.server.Close()
}

// Connections counts those accepted so far.
func (s *Site) Connections() int { return int(s.connections.Load()) }

// Requests gives those for a path so far, oldest first.
func (s *Site) Requests(path string) []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(r Request) bool { return r.Path != path })
}

// Last gives the latest request for a path, which must have had one.
func (s *Site) Last(path string) Request {
	s.t.Helper()
	requests := s.Requests(path)
	if len(requests) == 0 {
		s.t.Fatalf("the site had no request for %s", path)
	}
	return requests[len(requests)-1]
}

// WantHits expects this many requests for a path so far.
func (s *Site) WantHits(path string, want int) {
	s.t.Helper()
	if got := len(s.Requests(path)); got != want {
		s.t.Errorf("the site had %d requests for %s, want %d", got, path, want)
	}
}

// Respond is a route with a status, and headers such as "Location: /next".
func Respond(status int, body string, headers ...string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for _, header := range headers {
			name, value, _ := strings.Cut(header, ": ")
			w.Header().Add(name, value)
		}
		if w.Header().Get("Content-Type") == "" {
			w.Header().Set("Content-Type", cmp.Or(contentTypes[path.Ext(r.URL.Path)], "text/html")+"; charset=utf-8")
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body) // the client may have left
	})
}
