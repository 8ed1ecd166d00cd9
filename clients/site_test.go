//go:build conformance

package clients_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/hesod/hesod/examples/shop"
)

// serveSite serves the shop, and what the suites need beside it. /hold/ID never
// answers; /arrived/ID and /abandoned/ID answer once that has happened to it.
// /long/ID/N is a page of 30 kB, and /count/ID says how many of those were asked for.
func serveSite(t *testing.T) string {
	var events, counts sync.Map
	event := func(name string, r *http.Request) chan struct{} {
		happened, _ := events.LoadOrStore(name+r.PathValue("id"), make(chan struct{}))
		return happened.(chan struct{})
	}
	mux := http.NewServeMux()
	page := func(pattern, html string) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/html")
			_, _ = io.WriteString(w, html)
		})
	}
	mux.Handle("/", shop.New(shop.Pages))
	page("/start", `<title>Start</title><h1>Start</h1><p>Intro</p><a href="/more">More information...</a>
		<form action="/echo"><label>Name <input name="name"></label><input type="file" id="file"><button>Send</button></form>`)
	page("/more", `<title>More</title><h1>More</h1>`)
	page("/mojeek/", `<ul class="results-standard"><li><h2><a class="title" href="https://tea.example/">Tea</a></h2><p class="s">Green</p></li></ul>`)
	mux.HandleFunc("/echo", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		w.Header().Set("Set-Cookie", "seen=1")
		_, _ = fmt.Fprintf(w, "<title>%s|%s</title>", r.URL.RawQuery, r.Header.Get("Cookie"))
	})
	mux.HandleFunc("/hold/{id}", func(_ http.ResponseWriter, r *http.Request) {
		close(event("arrived", r))
		<-r.Context().Done()
		close(event("abandoned", r))
	})
	for _, name := range []string{"arrived", "abandoned"} {
		mux.HandleFunc("/"+name+"/{id}", func(_ http.ResponseWriter, r *http.Request) {
			select {
			case <-event(name, r):
			case <-r.Context().Done():
			}
		})
	}
	count := func(r *http.Request) *atomic.Int64 {
		counter, _ := counts.LoadOrStore(r.PathValue("id"), new(atomic.Int64))
		return counter.(*atomic.Int64)
	}
	mux.HandleFunc("/long/{id}/{n}", func(w http.ResponseWriter, r *http.Request) {
		count(r).Add(1)
		_, _ = fmt.Fprintf(w, "<!doctype html><title>%s</title>%s", r.PathValue("n"), strings.Repeat("word ", 6000))
	})
	mux.HandleFunc("/count/{id}", func(w http.ResponseWriter, r *http.Request) { _, _ = fmt.Fprint(w, count(r).Load()) })
	site := httptest.NewServer(mux)
	t.Cleanup(site.Close)
	return site.URL
}
