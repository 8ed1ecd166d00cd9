package main

import (
	"fmt"
	"os"
	"testing"

	"github.com/hesod/hesod/internal/hesodtest"
)

func TestSessionsShareNothing(t *testing.T) {
	t.Parallel()
	const state = `[document.cookie, localStorage.getItem("k"), sessionStorage.getItem("k"), window.mark ?? null, history.length]`
	first, site := hesodtest.Open(t, routes{"/": `<p>Home`})
	first.Eval(`document.cookie = "theme=dark"; localStorage.k = "local"; sessionStorage.k = "tab"; mark = 1; history.pushState(null, "", "#a")`)
	second := first.Daemon.NewSession()
	second.Call("open", "url", site.URL).Want(`{"page_id": "p1"}`)
	wantEqual(t, "the second session's cookies", site.Last("/").Header.Get("Cookie"), "")
	second.Eval(state).Want(`["", null, null, null, 1]`)
	first.Eval(state).Want(`["theme=dark", "local", "tab", 1, 2]`)
}

func TestTabsShareCookiesAndLocalStorage(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, routes{"/": `<p>Home`})
	s.Eval(`document.cookie = "theme=dark"; localStorage.k = "first"; sessionStorage.k = "tab"`)
	s.Call("open", "url", site.URL).Want(`{"page_id": "p2"}`)
	s.Eval(`[document.cookie, localStorage.k, sessionStorage.getItem("k")]`).Want(`["theme=dark", "first", null]`)
	s.Eval(`localStorage.k = "second"`)
	s.Call("navigate", "page_id", "p1", "url", site.URL).OK()
	s.Call("eval", "page_id", "p1", "js", `[localStorage.k, sessionStorage.k]`).Want(`{"value": ["second", "tab"]}`)
}

func TestCallsOnASessionRunInOrder(t *testing.T) {
	t.Parallel()
	site, d := hesodtest.Serve(t, routes{"/": `<script>count = 0</script>`}), hesodtest.Start(t)
	d.Send("session.new", "name", "queue")
	s := &hesodtest.Session{Daemon: d, ID: "queue"}
	s.Send("open", "url", site.URL)
	var calls []*hesodtest.Pending
	for range 50 {
		calls = append(calls, s.Send("eval", "js", "count++"))
	}
	closed := s.Send("session.close")
	for i, call := range calls {
		call.Wait().At("value").Want(fmt.Sprint(i))
	}
	closed.Wait().Want(`{"closed": true}`)
}

func TestSessionsRunInParallel(t *testing.T) {
	t.Parallel()
	gate := hesodtest.NewGate(t, `<title>Slow</title>`)
	site, d := hesodtest.Serve(t, routes{"/slow": gate, "/": `<title>Quick</title>`}), hesodtest.Start(t)
	waiting := d.NewSession()
	slow, behind := waiting.Send("open", "url", site.URL+"/slow"), waiting.Send("read")
	gate.AwaitRequest()
	d.NewSession().Call("open", "url", site.URL).Want(`{"title": "Quick"}`)
	d.Call("ping").Want(`"pong"`)
	wantEqual(t, "a held call was answered", slow.Answered() || behind.Answered(), false)
	gate.Release()
	slow.Wait().Want(`{"title": "Slow"}`)
	behind.Wait().Want(`{"title": "Slow"}`)
}

func TestSessionsAreNamedListedAndClosed(t *testing.T) {
	t.Parallel()
	site, d := hesodtest.Serve(t, routes{"/": `<p>Home`}), hesodtest.Start(t)
	d.Call("session.list").Want(`{"sessions": []}`)
	shop, other := d.NewSession("name", "shop"), d.NewSession()
	d.Call("session.new", "name", "shop").WantError("session_exists").Want(`{"code": -32602}`)
	d.Call("open", "session_id", "shop", "url", site.URL).OK()
	d.Call("session.list").Want(`{"sessions": [
		{"session_id": "` + shop.ID + `", "name": "shop", "steps": 1, "pages": [{"page_id": "p1", "url": "` + site.URL + `/"}]},
		{"session_id": "` + other.ID + `", "name": "(absent)", "steps": 0, "pages": []}]}`)
	other.Call("session.stamp").WantError("nothing_to_stamp")
	d.Call("session.close", "session_id", "shop").Want(`{"closed": true}`)
	for _, method := range []string{"read", "session.stamp", "session.close"} {
		shop.Call(method).WantError("session_not_found")
	}
	d.Call("session.list").Want(`{"sessions": [{"session_id": "` + other.ID + `"}]}`)
	d.NewSession("name", "shop").Call("read").WantError("no_active_page")
}

func TestSessionOptions(t *testing.T) {
	t.Parallel()
	site := hesodtest.Serve(t, routes{"/": `<title>Served</title><script>document.title = "Scripted"</script>`})
	d := hesodtest.Start(t)
	draw := func(options ...any) string {
		s := d.NewSession(options...)
		s.Call("open", "url", site.URL).Want(`{"title": "Scripted"}`)
		return s.Eval(`[Math.random(), crypto.randomUUID()]`).JSON("")
	}
	wantEqual(t, "one seed twice", draw("seed", 7), draw("seed", 7))
	unseeded := draw()
	wantEqual(t, "no seed gave the same twice", draw() == unseeded, false)
	d.Call("session.new", "seed", 1<<53).WantError("invalid_argument")
	d.Call("session.new", "user_agent", "a\r\nb").WantError("invalid_argument")

	s := d.NewSession("user_agent", "reader/2", "no_js", true)
	s.Call("open", "url", site.URL).Want(`{"title": "Served"}`)
	wantEqual(t, "User-Agent", site.Last("/").Header.Get("User-Agent"), "reader/2")

	before := site.Connections()
	d.NewSession("no_private_networks", true).Call("open", "url", site.URL).WantError("private_network_blocked")
	wantEqual(t, "connections", site.Connections(), before)
}

func TestDefaultSessionEndsWithItsConnection(t *testing.T) {
	t.Parallel()
	site := hesodtest.Serve(t, routes{"/": `<title>Home</title>`})
	d := hesodtest.StartWith(t, hesodtest.Options{Socket: true})
	visitor := d.Connect()
	visitor.Call("open", "url", site.URL).OK()
	visitor.Call("session.new", "name", "kept").OK()
	visitor.Call("open", "session_id", "kept", "url", site.URL).OK()
	d.Call("session.list").Want(`{"sessions": [{"name": "(absent)", "steps": 1}, {"name": "kept"}]}`)
	d.Call("read").WantError("no_active_page")
	d.Call("session.close").OK()
	visitor.Close()
	hesodtest.Eventually(t, "the session to end", func() bool { return len(d.Call("session.list").List("sessions")) == 1 })
	d.Call("read", "session_id", "kept").Want(`{"title": "Home"}`)
}

func TestSessionsEndWithTheDaemon(t *testing.T) {
	t.Parallel()
	s, _ := hesodtest.Open(t, routes{"/": `<p>Home`})
	d, pid := s.Daemon, s.Daemon.PID()
	s.Call("session.stamp").OK()
	d.Kill()
	d.Restart()
	wantEqual(t, "the same process", d.PID() == pid, false)
	s.Call("read").WantError("session_not_found")
	wantEqual(t, "the log", d.Stderr(), "")
	files, err := os.ReadDir(d.Dir)
	check(t, err)
	wantEqual(t, "files in the working directory", len(files), 0)
}
