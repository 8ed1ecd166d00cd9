//go:build linux

package main

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"slices"
	"strconv"
)

const shop = `<h1>Shop</h1><label>Remark <input></label><label>Password <input type=password></label>
<button onclick="fetch('/order', {method: 'POST', body: 'tea'}).then(r => r.json()).then(o => out.textContent = o.state)">Order</button><p id=out></p>`

// busyShop gives a core some work.
const busyShop = shop + `<script>for (let i = 0; i < 500; i++) out.appendChild(document.createElement('b')).textContent = 'Row ' + i</script>`

func sessionCases() group {
	return group{"sessions", []benchmark{
		longSession("long", false, false),
		longSession("long with secrets", true, false),
		longSession("long and persisted", false, true),
		{"commands on one page", 10, "reads", manyCommands},
		{"signed commands", 50, "pages", signedCommands},
		{"open at once", 50, "sessions", manySessions},
		{"cores", 40, "pages", acrossCores},
	}}
}

// serveShop gives each page and each order a new token, if there are to be secrets.
func (t *trial) serveShop(secrets bool) {
	answer := func(path, contentType string, body func(token string) string) {
		t.routes.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			token := ""
			if w.Header().Set("Content-Type", contentType); secrets {
				token = rand.Text()
				http.SetCookie(w, &http.Cookie{Name: "sid", Value: rand.Text(), Path: "/"})
			}
			_, _ = io.WriteString(w, body(token)) // the client reports a short body
		})
	}
	answer("/", "text/html", func(token string) string {
		return shop + article(5) + `<input type=hidden name=csrf value="` + token + `">`
	})
	answer("/order", "application/json", func(token string) string { return `{"state":"Ordered","access_token":"` + token + `"}` })
}

func longSession(name string, secrets, persist bool) benchmark {
	return benchmark{name, 100, "steps", func(t *trial, n int) {
		t.serveShop(secrets)
		field := map[bool]string{false: "Remark", true: "Password"}[secrets]
		in := func(params object) object {
			params["session_id"] = "long"
			return params
		}
		t.measureCalls("steps", func() error {
			err := t.daemon.call("session.new", object{"name": "long", "persist": persist}, "session_id")
			for i := 0; i < n && err == nil; i += 5 {
				err = cmp.Or(
					t.daemon.call("navigate", in(object{"url": fmt.Sprint(t.origin, "/page/", i)}), `"ok":true`),
					t.daemon.call("fill", in(object{"locator": object{"label": field}, "value": rand.Text()}), `"ok":true`),
					t.daemon.call("click", in(object{"locator": object{"text": "Order"}}), "Ordered"),
					t.daemon.call("find", in(object{"role": "button"}), "Order"),
					t.daemon.call("read", in(object{}), "Ordered"),
				)
			}
			return err
		})
		t.measureCall("session.sign", "session.sign", in(object{}), "plat_hash")
		t.measureCall("session.fork", "session.fork", in(object{}), "session_id")
		t.measureCall("session.export", "session.export", in(object{}), "cookies")
		t.measureCall("session.stamp", "session.stamp", in(object{"path": "long.plat"}), "plat_hash")
		t.stopDaemon()
		t.measureCommand("run", "", "out", "run", "long.plat")
		if persist {
			t.measureCommand("find --session", "", "out", "find", "--session", "long")
			t.measureCommand("read --session", "", "out", "read", "--session", "long")
		} else if !secrets { // its passwords would have to be named
			t.measureCommand("refresh", "", "out", "refresh", "long.plat")
		}
	}}
}

// manyCommands shows whether a command pays for those before it.
func manyCommands(t *trial, n int) {
	url := t.page("/", "<h1>Start</h1>"+article(100))
	t.measureCommand("open --session", "", "out", "open", url, "--session", "many")
	t.measure("read and find --session", func() (err error) {
		for i := 0; i < n && err == nil; i++ {
			err = cmp.Or(t.command("out", "read", "--session", "many"), t.command("out", "find", "--session", "many"))
		}
		return err
	})
}

// signedCommands opens pages that each bring new secrets, all of which every later result must be free of.
func signedCommands(t *trial, n int) {
	t.serveShop(true)
	t.measure("open --session", func() (err error) {
		for i := 0; i < n && err == nil; i++ {
			err = t.command("out", "open", fmt.Sprint(t.origin, "/page/", i), "--session", "signed")
		}
		return err
	})
}

// inEach makes one call in each of n sessions, with up to width of them under way.
func (t *trial) inEach(n, width int, method, key string, params object, want string) (err error) {
	for i := 0; i < n+width && err == nil; i++ {
		if i >= width {
			err = t.daemon.receive(want)
		}
		if i < n {
			params[key] = fmt.Sprint("n", i)
			err = cmp.Or(err, t.daemon.send(method, params))
		}
	}
	return err
}

func manySessions(t *trial, n int) {
	url := t.page("/", busyShop)
	all := func(method, key string, params object, want string) {
		t.measureCalls(method, func() error { return t.inEach(n, 8, method, key, params, want) })
	}
	all("session.new", "name", object{}, "session_id")
	all("open", "session_id", object{"url": url}, "Shop")
	all("eval", "session_id", object{"js": "out.children.length"}, value(500))
	t.measureCall("session.list", "session.list", nil, fmt.Sprint("n", n-1))
	all("session.close", "session_id", object{}, "closed")
}

// acrossCores does the same work on one core, and then on all. The site has the same cores as hesod.
func acrossCores(t *trial, n int) {
	t.sparsely = 6 * samplePeriod // sampling would take a fifth of a core from what is measured
	url, width := t.page("/", busyShop), 4*runtime.NumCPU()
	batch := append([]string{"batch", "read", "--parallel", strconv.Itoa(width), "--per-host", strconv.Itoa(width)}, slices.Repeat([]string{url}, n)...)
	work := func(where string) {
		t.measureCalls("sessions on "+where, func() error {
			return cmp.Or(
				t.inEach(n, width, "session.new", "name", object{}, "session_id"),
				t.inEach(n, width, "open", "session_id", object{"url": url}, "Shop"),
			)
		})
		t.stopDaemon()
		t.measureCommand("batch on "+where, "", "out", batch...)
	}
	onOneCore(func() { work("one core") })
	work("all cores")
	for i := range t.readings {
		t.readings[i].ofCores = true
	}
}
