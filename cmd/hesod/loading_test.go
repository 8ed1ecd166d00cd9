package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"

	"github.com/hesod/hesod/internal/hesodtest"
)

func TestScriptsRunInTheStandardsOrder(t *testing.T) {
	t.Parallel()
	blocking := hesodtest.NewGate(t, `order.push("blocking sees " + document.querySelectorAll("p").length)`)
	deferred := hesodtest.NewGate(t, `order.push("deferred " + document.readyState)`)
	site := hesodtest.Serve(t, routes{
		"/": `<script>order = ["inline"]
				for (const type of ["DOMContentLoaded", "load"]) addEventListener(type, () => order.push(type))</script>
			<script type="importmap">{"imports": {"name": "/name.js"}}</script>
			<script type="module">import {name} from "name"; order.push(name)</script>
			<p><script src="/blocking.js"></script><p>
			<script defer src="/deferred.js"></script><script type="module" src="/module.js"></script>
			<script nomodule>order.push("nomodule")</script>
			<script>Promise.resolve().then(() => order.push("microtask")); document.write('<script>order.push("written")<\/script>')</script>`,
		"/blocking.js": blocking, "/deferred.js": deferred,
		"/name.js": `export const name = "inline module"`, "/module.js": `order.push(import.meta.url.split("/").pop())`,
	})
	s := hesodtest.Start(t).NewSession()
	opened := s.Send("open", "url", site.URL)
	// The later script is asked for, and answered, while the earlier one still blocks the parser.
	deferred.AwaitRequest()
	deferred.Release()
	blocking.Release()
	opened.Wait().Want(`{"failed_scripts": []}`)
	s.Eval(`order`).Want(`["inline", "blocking sees 1", "written", "microtask", "inline module", "deferred interactive", "module.js", "DOMContentLoaded", "load"]`)
	site.WantHits("/deferred.js", 1)
}

func TestModules(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, routes{
		"/": `<body><script type="module">
			import {count, bump} from "/count.js"
			bump()
			const {label} = await import("/lazy.js")
			document.body.append(label + count)</script>`,
		"/count.js":   `export let count = 0; export const bump = () => count++`,
		"/lazy.js":    `import {bump} from "./count.js"; bump(); export const {label} = await (await fetch("/label.json")).json()`,
		"/label.json": `{"label": "Count: "}`,
	})
	s.WantText("Count: 2")
	site.WantHits("/count.js", 1)
}

func TestFetchAndXHR(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, routes{
		"/": `<p>Home`, "/data.json": `{"n": 1}`, "/moved": hesodtest.Respond(http.StatusFound, "", "Location: /data.json"),
		"/open.txt": hesodtest.Respond(http.StatusOK, "shared", "Access-Control-Allow-Origin: *"),
	})
	s.Eval(`fetch("moved").then(r => [r.status, r.redirected, r.url, r.json()])`).Want(`[200, true, "*/data.json", {"n": 1}]`)
	s.Eval(`fetch("/put", {method: "PUT", headers: {"X-Trace": "a"}, body: "é"}).then(r => [r.ok, r.status])`).Want(`[false, 404]`)
	put := site.Last("/put")
	wantEqual(t, "the request", put.Method+" "+put.Header.Get("X-Trace")+" "+put.Body, "PUT a é")
	s.Eval(`["/open.txt", "/data.json"].map(path => fetch("` + site.OtherURL + `" + path).then(r => r.text(), e => e.name))`).Want(`["shared", "TypeError"]`)
	s.Eval(`new Promise(done => {
		const xhr = new XMLHttpRequest, states = []
		xhr.onreadystatechange = () => states.push(xhr.readyState)
		xhr.onload = () => done([states, xhr.response])
		xhr.open("GET", "/data.json"); xhr.responseType = "json"; xhr.send()
	})`).Want(`[[1, 2, 3, 4], {"n": 1}]`)
	s.Eval(`const sync = new XMLHttpRequest; sync.open("POST", "/open.txt", false); sync.send("x"); sync.responseText`).Want(`"shared"`)
}

func TestCharsets(t *testing.T) {
	t.Parallel()
	typed := func(body, parameters string) http.Handler {
		return hesodtest.Respond(http.StatusOK, body, "Content-Type: text/html"+parameters)
	}
	site := hesodtest.Serve(t, routes{
		"/header": typed("<title>caf\xe9 \x80</title><form action=/sent><input name=q value=\xe9></form>", "; charset=iso-8859-1"),
		"/meta":   typed("<meta charset=shift_jis><title>\x93\xfa\x96\x7b</title>", ""),
		"/bom":    typed("\xff\xfe<\x00t\x00i\x00t\x00l\x00e\x00>\x00\x16\x04", "; charset=utf-8"),
		"/broken": hesodtest.Respond(http.StatusOK, "<title>a\xffb</title>", "X-Name: \xe9"),
	})
	s := hesodtest.Start(t).NewSession()
	for _, c := range [][2]string{{"/meta", "日本"}, {"/bom", "Ж"}, {"/broken", "a\uFFFDb"}, {"/header", "café €"}} {
		wantEqual(t, c[0], s.Call("navigate", "url", site.URL+c[0]).Text("title"), c[1])
	}
	s.Call("submit", "ref", "@form1").OK()
	wantEqual(t, "a form in the page's charset", site.Last("/sent").Query, "q=%E9")
}

func TestContentCodings(t *testing.T) {
	t.Parallel()
	for coding, compress := range map[string]func(io.Writer) (io.WriteCloser, error){
		"gzip": func(w io.Writer) (io.WriteCloser, error) { return gzip.NewWriter(w), nil },
		"br":   func(w io.Writer) (io.WriteCloser, error) { return brotli.NewWriter(w), nil },
		"zstd": func(w io.Writer) (io.WriteCloser, error) { return zstd.NewWriter(w) },
	} {
		t.Run(coding, func(t *testing.T) {
			var body bytes.Buffer
			writer, err := compress(&body)
			check(t, err)
			text := strings.Repeat(coding, 500)
			_, err = io.WriteString(writer, text)
			check(t, err)
			check(t, writer.Close())
			s, site := hesodtest.Open(t, routes{"/": hesodtest.Respond(http.StatusOK, body.String(), "Content-Encoding: "+coding)})
			s.WantText(text)
			wantEqual(t, "it was offered", strings.Contains(site.Last("/").Header.Get("Accept-Encoding"), coding), true)
		})
	}
}
