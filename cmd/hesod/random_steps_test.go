package main

import (
	"net/http"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/hesod/hesod/internal/hesodtest"
)

// The steps are drawn blind, so that many fail, and failures must replay too.
func TestAnyStepsReplay(t *testing.T) {
	t.Parallel()
	const page = `<h1>Page</h1><a href="/moved">Link</a><a href="/popup" target="_blank">Window</a><a href="#part">Part</a>
		<form method="post" action="/moved"><input name="q" required><button>Send</button></form>
		<button onclick="fetch('/data.txt').then(r => r.text()).then(show)">Fetch</button>
		<button onclick="setTimeout(() => { this.remove(); show() }, 2000 * Math.random() + 1000)">Later</button>
		<button onclick="window.close()">Close</button>
		<script>
		function show(text) { document.body.append(text, Date.now(), document.cookie, localStorage.visits) }
		localStorage.visits = +(localStorage.visits ?? 0) + 1
		onpagehide = () => navigator.sendBeacon("/data.txt")
		</script>`
	site := hesodtest.Serve(t, routes{
		"/": page, "/popup": page, "/data.txt": "Data",
		"/moved": hesodtest.Respond(http.StatusFound, "", "Location: /?moved", "Set-Cookie: seen=1"),
	})
	steps := [][]any{
		{"open", "url", site.URL}, {"navigate", "url", site.URL + "/missing"}, {"navigate", "url", site.URL}, {"back"}, {"close"},
		{"read"}, {"read", "only", []string{"view"}}, {"find"}, {"find", "selector", "h1"}, {"ls"}, {"tree"}, {"cat", "target", "@e7"}, {"wait", "time_ms", 900}, {"wait", "network_idle", true},
		{"click", "text", "Link"}, {"click", "text", "Window"}, {"click", "text", "Part"}, {"click", "text", "Fetch"},
		{"click", "text", "Later"}, {"click", "text", "Close"}, {"click", "ref", "@e5"},
		{"fill", "selector", "input", "value", "é"}, {"press", "key", "Enter"}, {"submit", "ref", "@form1"},
		{"eval", "js", `[Math.random(), crypto.randomUUID(), sessionStorage.n += "x"]`}, {"eval", "js", `history.forward()`},
	}
	choices := [][]any{nil, nil, nil, {"page_id", "p1"}, {"page_id", "p2"}, {"only", []string{"url"}}, {"timeout_ms", 1}, {"js_timeout_ms", 1}}
	d := hesodtest.Start(t)
	rapid.Check(t, func(t *rapid.T) {
		s := d.NewSession()
		defer func() { s.Call("session.close") }()
		s.Call("open", "url", site.URL).OK()
		for range rapid.IntRange(1, 20).Draw(t, "count") {
			step, choice := rapid.SampledFrom(steps).Draw(t, "step"), rapid.SampledFrom(choices).Draw(t, "choice")
			if code := s.Call(step[0].(string), slices.Concat(step[1:], choice)...).ErrorCode(); code == "internal_error" || code == "page_crashed" {
				t.Fatal(code)
			}
			if rapid.IntRange(0, 9).Draw(t, "stamp") == 9 {
				s.Call("session.stamp", "no_sign", true).OK()
			}
			// A fork makes its pages again, without the steps that changed nothing. The replay leaves none out.
			if rapid.IntRange(0, 4).Draw(t, "fork") == 4 {
				parent := *s
				s.ID = parent.Call("session.fork").Text("session_id")
				parent.Call("session.close")
			}
		}
		if err := d.Replay(s.Call("session.stamp", "no_sign", true)); err != nil {
			t.Fatal(err)
		}
	})
}
