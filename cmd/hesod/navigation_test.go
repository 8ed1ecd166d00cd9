package main

import (
	"net/http"
	"testing"

	"github.com/hesod/hesod/internal/hesodtest"
)

func TestClickFollowsLinks(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, routes{
		"/": `<a href="/moved">Go</a>`, "/moved": hesodtest.Respond(http.StatusFound, "", "Location: /next"),
		"/next": `<title>Next</title><a href="/nowhere">On</a>`,
	})
	s.Call("click", "text", "Go").Want(`{
		"url": "` + site.URL + `/", "navigated": true, "navigated_to": "*/moved", "final_url": "*/next", "changes": "(absent)",
		"redirects": [{"from": "*/moved", "to": "*/next", "status": 302}], "requests": [{"status": 302}, {"status": 200}],
		"title": "Next", "http_status": 200, "actions": [{"ref": "@e0", "name": "On"}], "partial": "(absent)"}`)
	wantEqual(t, "Referer", site.Last("/next").Header.Get("Referer"), site.URL+"/")
	s.Call("click", "ref", "@e0").Want(`{"ok": true, "http_status": 404, "partial": true, "partial_reason": "http_404"}`)
}

func TestLinksThatKeepTheDocument(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, routes{
		"/": `<a href="#end">same_document</a><a href="/empty">no_content</a><a href="/file">download</a>
			<a href="mailto:shop@example.com">external_scheme</a><a href="/loop">Loop</a><script>mark = 1</script>`,
		"/empty": hesodtest.Respond(http.StatusNoContent, ""),
		"/file":  hesodtest.Respond(http.StatusOK, "a,b", "Content-Disposition: attachment"),
		"/loop":  hesodtest.Respond(http.StatusFound, "", "Location: /loop"),
	})
	for _, reason := range []string{"no_content", "download", "external_scheme", "same_document"} {
		s.Call("click", "text", reason).Want(`{"ok": true, "stayed": "` + reason + `"}`)
	}
	s.Call("click", "text", "Loop").Want(`{"ok": true, "navigated": false, "navigated_to": "*/loop", "nav_error": "*redirect*"}`)
	site.WantHits("/loop", 21)
	s.Eval(`[mark, location.hash]`).Want(`[1, "#end"]`)
}

func TestPagesThatSendTheVisitorOn(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, routes{
		"/":       `<title>Home</title>`,
		"/script": `<script>location = "/meta"</script>`,
		"/meta":   `<meta http-equiv="refresh" content="1; url=/end">`,
		"/end":    `<title>End</title>`,
		"/again":  `<script>location.reload()</script>`,
	})
	s.Call("navigate", "url", site.URL+"/script").Want(`{"ok": true, "op": "navigate", "page_id": "p1", "url": "*/end", "title": "End"}`)
	s.Call("back").Want(`{"op": "back", "title": "Home"}`)
	s.Call("navigate", "url", site.URL+"/again").OK()
	site.WantHits("/again", 20)
}

func TestBack(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, routes{
		"/":     `<form method="post" action="/sent"></form>`,
		"/sent": `<a href="/last">Last</a><script>onpopstate = event => document.title = "State " + event.state</script>`,
		"/last": `Last`,
	})
	s.Call("back").WantError("no_history")
	s.Call("submit", "ref", "@form1").OK()
	s.Eval(`history.pushState(1, "", "?1"); history.pushState(2, "", "?2")`)
	s.Call("back").Want(`{"url": "*/sent?1", "title": "State 1"}`)
	s.Call("back").Want(`{"title": "State null"}`)
	site.WantHits("/sent", 1)
	s.Call("click", "text", "Last").OK()
	s.Call("back").Want(`{"url": "*/sent"}`)
	wantEqual(t, "method when going back to a form's result", site.Last("/sent").Method, "GET")
}

func TestTabs(t *testing.T) {
	t.Parallel()
	site := hesodtest.Serve(t, routes{"/a": `<title>A</title>`, "/b": `<title>B</title>`})
	s := hesodtest.Start(t).NewSession()
	s.Call("navigate", "url", site.URL+"/a").Want(`{"page_id": "p1"}`)
	s.Call("open", "url", site.URL+"/b").Want(`{"page_id": "p2"}`)
	s.Call("read").Want(`{"title": "B"}`)
	s.Call("read", "page_id", "p1").Want(`{"title": "A"}`)
	s.Call("close", "page_id", "p2").Want(`{"closed": true}`)
	s.Call("close", "page_id", "p2").Want(`{"closed": false}`)
	s.Call("read").WantError("no_active_page")
	s.Call("open", "url", "data:text/html,<title>C</title>").Want(`{"page_id": "p3", "title": "C"}`)
	for range 31 {
		s.Call("open", "url", "about:blank").OK()
	}
	s.Call("read", "page_id", "p1").WantError("page_not_found")
	s.Call("read", "page_id", "p3").Want(`{"title": "C"}`)
}

func TestANewWindowIsTheDefaultUntilItCloses(t *testing.T) {
	t.Parallel()
	s, _ := hesodtest.Open(t, routes{
		"/":     `<title>Shop</title><a href="/help" target="_blank">Link</a><button onclick="window.open('/help')">Script</button>`,
		"/help": `<title>Help</title><button onclick="window.close()">Done</button>`,
	})
	s.Call("click", "text", "Link").Want(`{"page_id": "p2", "title": "Help"}`)
	s.Call("read").Want(`{"page_id": "p2"}`)
	s.Call("close").Want(`{"closed": true}`)
	s.Call("click", "text", "Script").Want(`{"page_id": "p3", "title": "Help"}`)
	s.Call("click", "text", "Done").Want(`{"page_id": "p1", "title": "Shop"}`)
	s.Call("read").Want(`{"page_id": "p1"}`)
}

func TestAFailedNavigationKeepsThePage(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, routes{"/": `<title>Home</title>`, "/cut": http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		panic(http.ErrAbortHandler)
	})})
	for _, method := range []string{"open", "navigate"} {
		s.Call(method, "url", site.URL+"/cut").WantError("fetch_failed").Want(`{"code": -32603, "data": {"url": "*/cut"}}`)
		s.Call("read").Want(`{"page_id": "p1", "title": "Home"}`)
	}
}

func TestRefreshHeaderIsFollowed(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, hesodtest.Routes{
		"/":     hesodtest.Respond(200, "Wait", "Refresh: 1; url=/next"),
		"/next": `<p>Arrived`,
	})
	s.WantText("Arrived")
	site.WantHits("/next", 1)
}
