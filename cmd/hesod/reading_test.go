package main

import (
	"net/http"
	"strings"
	"testing"

	"github.com/hesod/hesod/internal/hesodtest"
)

const catalogue = `<!doctype html><html lang="en"><title>Tea shop</title>
<meta name="description" content="Loose leaf."><meta property="og:type" content="store">
<script id="__NEXT_DATA__" type="application/json">{"page": 1}</script>
<h1>Teas</h1><p data-stock='{"left":3}'>All kinds.</p><p hidden>Draft</p>
<h2>Green</h2><p>Grassy. <a href="/sencha">Sencha</a></p>
<h1>Search</h1><form action="/search" method="get"><input name="q"><button>Go</button></form>
<script>document.cookie = "theme=dark"; console.warn("low", 3)</script>`

func TestOpenSummarizesThePage(t *testing.T) {
	t.Parallel()
	site := hesodtest.Serve(t, routes{"/": catalogue, "/old": hesodtest.Respond(301, "", "Location: /")})
	hesodtest.Start(t).NewSession("seed", 5).Call("open", "url", site.URL+"/old").Want(`{
		"input_url": "*/old", "url": "` + site.URL + `/", "final_url": "` + site.URL + `/", "page_id": "p1",
		"redirects": [{"from": "*/old", "to": "` + site.URL + `/", "status": 301}],
		"title": "Tea shop", "description": "Loose leaf.", "http_status": 200, "seed": 5,
		"engine": {"name": "hesod", "version": "1"}, "plat_hash": "*", "text": "(absent)", "ok": "(absent)",
		"metadata": {"lang": "en", "opengraph": {"type": "store"}},
		"inline_data": {"__NEXT_DATA__": {"page": 1}}, "data_attrs": {"data-stock": [{"tag": "p", "value": {"left": 3}}]},
		"tree": {"root": {"path": "/", "children": [{"path": "/teas", "child_count": 1}, {"path": "/search"}]}},
		"actions": [
			{"ref": "@e0", "role": "link", "tag": "a", "name": "Sencha", "section": "/teas/green", "attrs": {"href": "/sencha"}},
			{"ref": "@e1", "role": "form"}, {"ref": "@e2", "role": "textbox"}, {"ref": "@e3", "role": "button"}],
		"partial": false, "partial_reason": "ok", "failed_scripts": [], "console_errors_count": 0}`)
}

func TestRead(t *testing.T) {
	t.Parallel()
	s, _ := hesodtest.Open(t, routes{"/": catalogue})
	first := s.Call("read").Want(`{
		"title": "Tea shop", "text": "Teas\n\nAll kinds.\n\nGreen*Go", "framework": "next.js", "content_hash": "blake3:*", "delta": null,
		"forms": [{"ref": "@e1", "action": "/search", "method": "get", "submit_ref": "@e3", "inputs": [{"ref": "@e2", "name": "q"}, {"tag": "button"}]}],
		"cookies": [{"name": "theme", "value": "dark", "domain": "127.0.0.1", "path": "/", "host_only": true}],
		"console": [{"level": "warn", "args": ["low", 3]}], "lazy_hints": {"more_content_likely": false},
		"scripts": {"executed": 1, "executed_with_error": 0, "external_handled": 0, "skipped_non_script_type": 1}}`)
	hash := first.Text("content_hash")
	s.Call("read", "include", "console,text").Want(`{"console": [], "text": "*", "forms": "(absent)", "cookies": "(absent)", "content_hash": "` + hash + `"}`)
	s.Call("read", "include", "pictures").WantError("unknown_include_key")

	s.Eval(`document.querySelector("a").outerHTML = "<a href=/matcha>Matcha</a>"`)
	s.Call("read", "since", hash).At("delta").Want(`{"since_matched": true, "text_changed": true, "title_changed": false, "forms_changed": false,
		"actions_added": [{"ref": "@e4", "name": "Matcha"}], "actions_removed": [{"ref": "@e0", "name": "Sencha"}]}`)
	s.Call("read", "since", "blake3:00").At("delta").Want(`{"since_matched": false}`)
}

func TestCompleteReadLoadsMore(t *testing.T) {
	t.Parallel()
	s, _ := hesodtest.Open(t, routes{"/": `<ul></ul><button>Load more</button><script>
		const list = document.querySelector("ul")
		document.querySelector("button").onclick = ({target}) => setTimeout(() => {
			list.insertAdjacentHTML("beforeend", "<li>Item " + list.children.length)
			if (list.children.length == 3) target.remove()
		}, 100)</script>`})
	s.Call("read").At("lazy_hints").Want(`{"more_content_likely": true, "load_more_actions": [{"ref": "@e0", "text": "Load more"}]}`)
	s.Call("read", "complete", true).Want(`{"text": "Item 0\nItem 1\nItem 2", "scroll": {"iterations": 3, "stop_reason": "dom_quiet"}}`)
}

func TestFindLsAndCat(t *testing.T) {
	t.Parallel()
	s, _ := hesodtest.Open(t, routes{"/": catalogue})
	s.Call("find", "role", "link").Want(`{"count": 1, "matches": [{"ref": "@e0"}], "filters": {"role": "link", "name": null}}`)
	s.Call("find", "role", "button", "name_substr", "gO").Want(`{"matches": [{"ref": "@e3"}]}`)
	s.Call("find", "section", "/teas").Want(`{"matches": [{"name": "Sencha"}]}`)
	s.Call("find", "section", "/tea").Want(`{"count": 0, "matches": []}`)
	s.Call("find", "selector", "h2").Want(`{"matches": [{"ref": "@e4", "tag": "h2", "name": "Green"}]}`)
	s.Call("find", "selector", "p:nope").WantError("invalid_selector")

	s.Call("ls").Want(`{"path": "/", "entries": [{"path": "/teas", "heading": "Teas", "level": 1, "child_count": 1}, {"slug": "search"}]}`)
	s.Call("ls", "path", "/teas", "page_id", "p1").Want(`{"entries": [{"summary": "Green — Grassy. Sencha", "byte_count": 14}]}`)
	s.Call("cat", "target", "/teas/green").Want(`{"path": "/teas/green", "content": "Grassy. Sencha"}`)
	s.Call("cat", "target", "@e0").Want(`{"ref": "@e0", "role": "link", "content": "(absent)"}`)
	s.Call("cat", "target", "@e9").WantError("ref_not_found")
	s.Call("ls", "path", "/coffee").WantError("path_not_found")
	s.Call("cat", "target", "/coffee").WantError("path_not_found")
}

func TestOnlyGivesJustThoseKeys(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, routes{"/": catalogue, "/sencha": `<title>Sencha</title><p>Steamed`})
	for _, c := range []struct {
		method, keys string
		params       []any
	}{
		{"open", "title text", []any{"url", site.URL}},
		{"read", "content_hash forms", nil},
		{"find", "count", []any{"selector", "p"}},
		{"ls", "path", nil},
		{"cat", "content", []any{"target", "/teas"}},
		{"fill", "ok", []any{"ref", "@e2", "value", "x"}},
		{"press", "changes", []any{"key", "y"}},
		{"eval", "value", []any{"js", "1"}},
		{"wait", "ok", []any{"time_ms", 1}},
		{"click", "title text", []any{"ref", "@e0"}},
		{"back", "title", nil},
		{"submit", "postUrl", []any{"ref", "@form1"}},
		{"navigate", "http_status", []any{"url", site.URL}},
	} {
		s.Call(c.method, append(c.params, "only", strings.Fields(c.keys))...).WantKeys(c.keys)
	}
	s.Call("find", "selector", "p", "only", []string{"count"}).Want(`{"count": 3}`)
	s.Call("read", "only", []string{"titel"}).WantError("invalid_argument")
}

func TestEval(t *testing.T) {
	t.Parallel()
	s, _ := hesodtest.Open(t, routes{"/": `<p id="a">Hi</p>`, "/next": `Next`})
	s.Call("eval", "js", `let kept = 6; console.log("set"); kept`).
		Want(`{"ok": true, "url": "http://*/", "value": 6, "console": [{"level": "log", "args": ["set"]}]}`)
	s.Eval(`({late: new Promise(done => setTimeout(done, 60_000, kept * 7)), element: a})`).
		Want(`{"late": 42, "element": {"tag": "p", "outerHTML": "<p id=\"a\">Hi</p>", "attrs": {"id": "a"}}}`)
	s.Eval(`console.log("\ud800", 1e21, -0); ["\ud800", 1e21, 2 ** 53 + 2]`).Want(`["\ufffd", 1e21, 9007199254740994]`)
	s.Call("eval", "js", `null.x`).WantError("engine_exception").
		Want(`{"code": -32603, "message": "js eval failed: TypeError*", "data": {"kind": "exception", "stack": "*"}}`)
	s.Call("eval", "js", `(`).WantError("engine_exception").Want(`{"message": "*SyntaxError*"}`)
	s.Call("eval", "js", `Promise.reject({why: 1})`).WantError("engine_thrown_value").Want(`{"data": {"value": {"why": 1}}}`)
	s.Call("eval", "js", `new Promise(() => {})`).WantError("engine_failure")
	s.Call("eval", "js", `location = "/next"; new Promise(() => {})`).WantError("page_navigated")
}

func TestInjectedScriptsRunFirst(t *testing.T) {
	t.Parallel()
	site := hesodtest.Serve(t, routes{"/": `<body><script>document.write(globalThis.greeting)</script>`})
	s := hesodtest.Start(t).NewSession()
	s.Call("open", "url", site.URL, "inject_scripts", []string{`greeting = "Hello"`}).Want(`{"text": "Hello", "console": []}`)
	s.Call("navigate", "url", site.URL+"/?again").OK()
	s.WantText("Hello")
	s.Call("open", "url", site.URL, "inject_scripts", []string{`throw new Error("no")`}).WantError("inject_failed")
}

func TestOpenExploresLinks(t *testing.T) {
	t.Parallel()
	site := hesodtest.Serve(t, routes{
		"/":  `<a href="/a">A</a><a href="/a">Again</a><a href="/b">B</a><a href="/c">C</a>`,
		"/a": `<title>First</title>`, "/b": `<title>Second</title>`,
	})
	hesodtest.Start(t).Call("open", "url", site.URL, "explore_links_depth", 1, "link_cap", 2).
		Want(`{"linked_pages": [{"from_ref": "@e0", "title": "First"}, {"from_ref": "@e2", "title": "Second"}]}`)
	site.WantHits("/a", 1)
	site.WantHits("/c", 0)
}

func TestPartialReasons(t *testing.T) {
	t.Parallel()
	site := hesodtest.Serve(t, routes{
		"/challenge": hesodtest.Respond(http.StatusForbidden, `<title>Just a moment...</title>`),
		"/data.json": `{"a": 1}`,
		"/broken":    hesodtest.Respond(http.StatusBadGateway, `<title>Down</title>`),
		"/crash":     "<title>App</title><h1>App</h1>\n<script>missing()</script>",
		"/shell":     `<script src="/gone.js"></script>`,
		"/usable":    `<title>App</title><h1>App</h1><script src="/gone.js"></script>`,
	})
	s := hesodtest.Start(t).NewSession()
	for path, want := range map[string]string{
		"/challenge": `{"partial": true, "partial_reason": "bot_challenge", "http_status": 403}`,
		"/data.json": `{"partial": true, "partial_reason": "non_html_content_type"}`,
		"/broken":    `{"partial": true, "partial_reason": "http_5xx", "title": "Down"}`,
		"/nowhere":   `{"partial": true, "partial_reason": "http_404"}`,
		"/crash": `{"partial": true, "partial_reason": "script_crash", "console_errors_count": 1,
			"failed_scripts": [{"url": null, "reason": "script_crash", "message": "*missing*"}]}`,
		"/shell":  `{"partial": true, "partial_reason": "fetch_failed", "failed_scripts": [{"url": "*/gone.js", "reason": "fetch_failed"}]}`,
		"/usable": `{"partial": false, "partial_reason": "ok", "failed_scripts": [{}]}`,
	} {
		s.Call("open", "url", site.URL+path).Want(want)
	}
}

func TestBadParamsAreRefused(t *testing.T) {
	t.Parallel()
	s, _ := hesodtest.Open(t, routes{"/": catalogue})
	for _, c := range []struct {
		code, method string
		params       []any
	}{
		{"missing_arg", "open", nil},
		{"invalid_url", "open", []any{"url", "shop"}},
		{"invalid_url", "open", []any{"url", "file:///notes.txt"}},
		{"invalid_url", "navigate", []any{"url", "data:,a\nb"}},
		{"invalid_argument", "open", []any{"url", 5}},
		{"page_not_found", "read", []any{"page_id", "p9"}},
		{"missing_arg", "fill", []any{"ref", "@e2"}},
		{"missing_arg", "eval", nil},
		{"missing_locator", "click", nil},
		{"ref_and_locator_mixed", "click", []any{"ref", "@e0", "locator", params{"text": "Go"}}},
		{"invalid_selector", "click", []any{"selector", "a["}},
		{"invalid_argument", "click", []any{"text", "Go", "nth", -1}},
		{"invalid_key", "press", []any{"key", "Hyperspace"}},
		{"invalid_argument", "submit", []any{"ref", "@form1", "data", params{"q": []int{1}}}},
		{"no_form", "submit", []any{"ref", "@e0"}},
		{"invalid_argument", "wait", nil},
		{"invalid_argument", "wait", []any{"time_ms", 1, "network_idle", true}},
		{"invalid_argument", "wait", []any{"url_matches", "("}},
		{"invalid_selector", "wait", []any{"selector_exists", ">"}},
	} {
		s.Call(c.method, c.params...).WantError(c.code).Want(`{"code": -32602}`)
	}
	s.Call("teleport").WantError("unknown_method").Want(`{"code": -32601}`)
	s.Call("read", "unheard_of", 1).Want(`{"title": "Tea shop"}`)
}

func TestSinceReachesBeyondTheTab(t *testing.T) {
	s, site := hesodtest.Open(t, hesodtest.Routes{"/": `<p>Old`, "/new": `<p>New`})
	hash := s.Call("read").Text("content_hash")
	s.Call("close").OK()
	s.Call("open", "url", site.URL+"/new").OK()
	s.Call("read", "since", hash).At("delta").Want(`{"since_matched": true, "text_changed": true}`)
	s.Call("session.export").Want(`{"origins": []}`)

	stranger := s.Daemon.NewSession()
	stranger.Call("open", "url", site.URL).OK()
	stranger.Call("read", "since", hash).At("delta").Want(`{"since_matched": true, "text_changed": false}`)
}
