package main

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/hesod/hesod/internal/hesodtest"
)

// twoSites is a page in which {{other}} stands for the same server under its other name.
func twoSites(markup string) http.Handler {
	swap := strings.NewReplacer("localhost", "127.0.0.1", "127.0.0.1", "localhost")
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		_, _ = io.WriteString(w, strings.ReplaceAll(markup, "{{other}}", "http://"+swap.Replace(r.Host)))
	})
}

func checkoutWithFrames() routes {
	return routes{
		"/": twoSites(`<h1>Checkout</h1><iframe src="{{other}}/card"></iframe><p id=out>Total</p><button>Cancel</button>
			<iframe hidden srcdoc="<button>Hidden</button>"></iframe><a href="/?again">Again</a>
			<script>onmessage = e => out.append(' ' + e.data)</script>`),
		"/card": `<form method=post action=/paid><label>Card <input name=card required></label><button>Pay</button></form>
			<script>setTimeout(() => parent.postMessage(Math.random(), '*'), 50); setInterval(() => fetch('/ping'), 60000)</script>`,
		"/paid":    `<p>Thanks</p><a href=/receipt target=_top>Receipt</a><script>parent.postMessage('paid', '*')</script>`,
		"/receipt": `<title>Receipt</title>`,
	}
}

func TestReadingAndActingReachIntoFrames(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, checkoutWithFrames())
	s.Call("read").Want(`{"text": "Checkout\nCard Pay\n\nTotal 0.*\n\nCancel Again", "forms": [{"ref": "@e2", "submit_ref": "@e4"}], "actions": [
		{"ref": "@e0", "name": "Cancel", "frame": "(absent)"}, {"ref": "@e1"},
		{"ref": "@e2", "tag": "form"}, {"ref": "@e3", "name": "Card", "section": "/checkout", "frame": "` + site.OtherURL + `/card"}, {"ref": "@e4"}]}`)
	s.Call("find", "selector", "button").Want(`{"matches": [{"ref": "@e0"}, {"ref": "@e4"}]}`)
	s.Call("click", "selector", "button").Want(`{"ref": "@e0"}`)
	s.Call("click", "text", "Hidden").WantError("selector_not_matched")
	s.Call("submit", "ref", "@form1").Want(`{"validation": [{"ref": "@e3"}]}`)
	s.Call("fill", "label", "Card", "value", "4242").OK()
	s.Eval(`document.activeElement.localName`).Want(`"iframe"`)
	s.Call("press", "key", "Enter").Want(`{"navigated": false, "changes": {"text_added": ["Thanks", "Receipt", "Total * paid"]}}`)
	wantEqual(t, "body", site.Last("/paid").Body, "card=4242")
	s.Call("click", "ref", "@e4").WantError("ref_stale")

	s.Call("back").Want(`{"url": "` + site.URL + `/"}`)
	s.Call("wait", "selector_exists", "input[name=card]").Want(`{"ok": true}`)
	s.Call("submit", "selector", "form", "field", hesodtest.Params{"card": "1"}).OK()
	s.Eval(`document.querySelector('iframe').hidden = true`).OK()
	s.WantText("Checkout\n\nTotal*Again")
	s.Eval(`document.querySelector('iframe').hidden = false`).OK()
	s.Call("click", "text", "Receipt").Want(`{"navigated": true, "title": "Receipt"}`)
}

func TestFramesetIsRead(t *testing.T) {
	t.Parallel()
	s, _ := hesodtest.Open(t, routes{
		"/":     `<frameset cols="20%,*"><frame src=/menu><frame name=main src=/one></frameset>`,
		"/menu": `<a href=/two target=main>Next</a>`, "/one": "One", "/two": "Two",
	})
	s.WantText("Next\nOne")
	s.Call("read", "selector", "frame, a").Want(`{"text": "Next\nOne"}`)
	s.Call("read", "selector", "frameset").Want(`{"actions": [{"name": "Next"}]}`)
	s.Call("click", "text", "Next", "full", true).Want(`{"text": "Next\nTwo"}`)
}

func TestCrossSiteFrameIsAThirdParty(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, routes{
		"/": "", "/api": "",
		"/login": hesodtest.Respond(http.StatusOK, `<script>localStorage.k = 'first'</script>`, "Content-Type: text/html",
			"Set-Cookie: lax=1", "Set-Cookie: none=2; SameSite=None; Secure"),
		"/host": twoSites(`<iframe src="{{other}}/widget"></iframe>`),
		"/widget": `<body><script>document.cookie = 'set=3'; document.write(document.cookie, ' ', localStorage.k); fetch('/api');
			try { top.location = '/login' } catch (e) { document.write(' ', e.name) }</script>`,
	})
	s.Call("navigate", "url", site.OtherURL+"/login").OK()
	s.Call("navigate", "url", site.URL+"/host").OK()
	s.WantText("none=2 undefined SecurityError")
	for path, want := range map[string]string{"/widget": "none=2 cross-site iframe navigate ", "/api": "none=2 same-origin empty cors "} {
		var got []string
		for _, name := range []string{"Cookie", "Sec-Fetch-Site", "Sec-Fetch-Dest", "Sec-Fetch-Mode", "Sec-Fetch-User"} {
			got = append(got, site.Last(path).Header.Get(name))
		}
		wantEqual(t, path, strings.Join(got, " "), want)
	}
}

func TestSandboxedFrameLoadsFromItsPrivateServer(t *testing.T) {
	t.Parallel()
	s, _ := hesodtest.Open(t, routes{
		"/": `<iframe sandbox=allow-scripts src=/inner></iframe>`, "/inner": `<body><script src=/app.js></script>`, "/app.js": `document.write(origin)`,
	})
	s.WantText("null")
}

func TestHangingFrameHoldsNoCall(t *testing.T) {
	t.Parallel()
	gate := hesodtest.NewGate(t, "Late")
	s, _ := hesodtest.Open(t, routes{"/": twoSites(`<p>Shop</p><iframe src="{{other}}/hang"></iframe>`), "/hang": gate})
	s.WantText("Shop")
	s.Eval(`document.readyState`).Want(`"interactive"`)
	gate.Release()
	s.Call("wait", "text_contains", "Late").Want(`{"ok": true}`)
}

func TestSignInThroughPopup(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, routes{
		"/": twoSites(`<button onclick="popup = window.open('{{other}}/authorize', 'auth', 'width=500')">Sign in</button><p id=out></p><script>
			sessionStorage.state = 's1'; onmessage = e => out.append([e.data, e.source === popup, e.origin === origin])</script>`),
		"/authorize": twoSites(`<title>Authorize</title><a href="{{other}}/callback#0">Allow</a> <a href="{{other}}/callback#9000">Slowly</a>`),
		"/callback":  `<script>setTimeout(() => { opener.postMessage(sessionStorage.state, origin); close() }, location.hash.slice(1))</script>`,
	})
	s.Call("click", "text", "Sign in").Want(`{"page_id": "p2", "title": "Authorize"}`)
	s.Call("click", "text", "Allow").Want(`{"page_id": "p1", "final_url": "` + site.URL + `/"}`)
	s.WantText("*s1,true,true")
	s.Eval(`[popup.closed, popup, out.replaceChildren()]`).Want(`[true, "[Window]", null]`)

	s.Call("click", "ref", "@e0").Want(`{"page_id": "p3"}`)
	s.Call("click", "text", "Slowly").Want(`{"page_id": "p3"}`)
	s.Call("wait", "text_contains", "s1,true,true").Want(`{"ok": true, "url": "` + site.URL + `/"}`)
}

func TestHistoryThatAPageChoseIsNotTyped(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, routes{"/": twoSites(`<a href="{{other}}/away">Away</a>`), "/away": ""})
	wantSite := func(path, want string) {
		t.Helper()
		wantEqual(t, "Sec-Fetch-Site of "+path, site.Last(path).Header.Get("Sec-Fetch-Site"), want)
	}
	s.Eval(`location.reload()`).OK()
	wantSite("/", "same-origin")
	s.Call("click", "text", "Away").OK()
	s.Eval(`history.back()`).OK()
	wantSite("/", "cross-site")
	s.Call("navigate", "url", site.URL+"/away").OK()
	s.Call("back").OK()
	wantSite("/", "none")
	s.Call("click", "text", "Away").OK()
	s.Call("navigate", "url", site.URL).OK()
	s.Call("back").OK()
	wantSite("/away", "cross-site")
}

func TestNamedSecretGoesByTheFramesOrigin(t *testing.T) {
	t.Parallel()
	site := hesodtest.Serve(t, routes{
		"/":      twoSites(`<div><template shadowrootmode=open><iframe src="{{other}}/login"></iframe></template></div>`),
		"/login": twoSites(`<form action="{{other}}/done"><input id=pw name=p oninput="this.title = value"></form>`), "/done": "",
	})
	d := hesodtest.StartWith(t, hesodtest.Options{Env: []string{"HESOD_SECRET_SHOP=" + canaryToken, "HESOD_SECRET_SHOP_ORIGINS=" + site.URL}})
	fillSecret(opened(d, site.URL)).WantError("secret_origin_refused")
	s := opened(d, site.OtherURL)
	fillSecret(s).OK()
	s.Call("find", "selector", `[title^="a"]`).WantError("secret_search_refused")
	s.Call("press", "key", "Enter").OK()
	s.Call("eval", "js", "1").WantError("script_after_secret")
}

func TestAThirdPartysStorageLastsAndIsKeptApart(t *testing.T) {
	t.Parallel()
	site := hesodtest.Serve(t, hesodtest.Routes{
		"/":       `<iframe></iframe><script>document.querySelector('iframe').src = location.hash.slice(1) + '/widget'</script>`,
		"/widget": `<body><script>document.body.append('visit ', localStorage.visits = +(localStorage.visits ?? 0) + 1)</script>`,
	})
	s := hesodtest.Start(t).NewSession()
	for _, want := range []string{"*visit 1*", "*visit 2*"} {
		s.Call("open", "url", site.URL+"/#"+site.OtherURL).OK()
		s.WantText(want)
	}
	s.Call("open", "url", site.OtherURL+"/widget").OK()
	s.WantText("visit 1")
}
