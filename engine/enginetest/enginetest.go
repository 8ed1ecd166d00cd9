// Package enginetest loads a page into a window for tests of the engine's
// parts. Its host answers from an http.Handler at once, in request order, and
// keeps the simplest of cookies; whole sessions are tested through the daemon instead.
package enginetest

import (
	"bytes"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/export"
	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/engine/js"
	_ "github.com/hesod/hesod/engine/webapi" // declares the interfaces
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/internal/weburl"
)

// Origin is where pages are served from. No socket is opened.
const Origin = "http://localhost"

// Page is a tab with a loaded document.
type Page struct {
	*window.Tab
	t testing.TB
}

// Load shows markup at Origin; every other path is a 404.
func Load(t testing.TB, markup string) *Page {
	t.Helper()
	return Serve(t, markup, http.NotFoundHandler())
}

// Serve shows markup at Origin's root, and gives every other request to handler.
func Serve(t testing.TB, markup string, handler http.Handler) *Page {
	t.Helper()
	h := &handlerHost{areas: host.Areas{}, handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.String() != Origin+"/" {
			handler.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, markup)
	})}
	p := &Page{window.NewGroup(h, window.Options{Now: 1_700_000_000_000, UserAgent: "hesod"}).NewTab("p1"), t}
	p.Open(weburl.MustParse(Origin), "")
	p.Settle()
	return p
}

// Settle runs the page as an action would.
func (p *Page) Settle() {
	p.t.Helper()
	if err := p.Group.Loop.Settle(2000, p.Group.Loading); err != nil {
		p.t.Fatal(err)
	}
}

// Eval runs script, waits for a promise, settles, and gives the value as JSON. A throw fails the test.
func (p *Page) Eval(script string) string {
	p.t.Helper()
	realm := p.Window.Realm()
	value, err := realm.Evaluate(script, "test")
	var result export.Result
	for err == nil {
		if result, err = export.Value(realm, value, 1<<24); err != nil || result.Pending == nil {
			break
		}
		if settled, _ := p.Group.Loop.Until(60_000, func() bool { return result.Pending.State() != goja.PromiseStatePending }); !settled {
			p.t.Fatalf("%s\nnever settled; console: %v", script, p.Console)
		}
	}
	if err != nil {
		p.t.Fatalf("%s\nthrew %v", script, err)
	}
	if result.Rejected != nil {
		p.t.Fatalf("%s\nwas rejected with %+v", script, js.Describe(result.Rejected.Result()))
	}
	p.Settle()
	return string(result.JSON)
}

// Want fails the test unless script's value is this JSON.
func (p *Page) Want(script, want string) {
	p.t.Helper()
	if got := p.Eval(script); got != want {
		p.t.Errorf("%s\n got %s\nwant %s\nconsole: %v", script, got, want, p.Console)
	}
}

type handlerHost struct {
	handler http.Handler
	sent    int
	arrived []*host.Response
	cookies []host.Cookie
	areas   host.Areas
}

func (h *handlerHost) Send(request host.Request) int {
	r := httptest.NewRequest(request.Method, request.URL, bytes.NewReader(request.Body))
	for _, header := range request.Headers {
		r.Header.Add(header[0], header[1])
	}
	recorder := httptest.NewRecorder()
	h.handler.ServeHTTP(recorder, r)
	h.sent++
	response := &host.Response{ID: h.sent, Status: recorder.Code, StatusText: http.StatusText(recorder.Code), Body: recorder.Body.Bytes()}
	for _, name := range slices.Sorted(maps.Keys(recorder.Header())) {
		for _, value := range recorder.Header()[name] {
			response.Headers = append(response.Headers, [2]string{strings.ToLower(name), value})
		}
	}
	h.arrived = append(h.arrived, response)
	return h.sent
}

func (h *handlerHost) Abort(id int) {
	h.arrived = slices.DeleteFunc(h.arrived, func(r *host.Response) bool { return r.ID == id })
}

func (h *handlerHost) Await(limit int64) host.Wake {
	if len(h.arrived) == 0 {
		return host.Wake{Elapsed: limit}
	}
	response := h.arrived[0]
	h.arrived = h.arrived[1:]
	return host.Wake{Response: response}
}

func (h *handlerHost) Cookies(string, bool) []host.Cookie { return h.cookies }

func (h *handlerHost) SetCookie(_, line string, _ bool) {
	if cookie, err := http.ParseSetCookie(line); err == nil {
		h.cookies = append(h.cookies, host.Cookie{Name: cookie.Name, Value: cookie.Value})
	}
}

func (h *handlerHost) Storage(area string) []host.Item { return h.areas.Read(area) }

func (h *handlerHost) Store(change host.Change) { h.areas.Apply(change) }

func (h *handlerHost) NewPageID() string { return "popup" }
