package main

import (
	"strings"
	"testing"

	"github.com/hesod/hesod/internal/hesodtest"
)

func TestHoverAndCheck(t *testing.T) {
	t.Parallel()
	s, _ := hesodtest.Open(t, routes{"/": `<style>nav a { display: none } nav:hover a { display: inline }</style>
		<nav><span>Menu</span> <a href="/next">Deep</a></nav><button disabled onmouseover="document.title = 1">Off</button>
		<label><input type=checkbox id=terms hidden> Terms</label><input type=radio id=radio checked>
		<input type=checkbox id=stuck onclick="return false">
		<div role=switch aria-checked=false onclick="this.ariaChecked = this.ariaChecked != 'true'">Dark</div>`})
	s.Call("click", "selector", "a").WantError("element_not_visible")
	s.Call("hover", "text", "Menu").Want(`{"op": "hover", "changes": {"text_added": ["Menu Deep"]}}`)
	s.Call("hover", "text", "Off").OK()
	for range 2 {
		s.Call("check", "selector", "#terms").Want(`{"checked": true}`)
		s.Eval("terms.checked").Want("true")
	}
	s.Call("check", "label", "Terms", "checked", false).Want(`{"checked": false}`)
	s.Eval("terms.checked").Want("false")
	s.Call("check", "text", "Dark").OK()
	s.Eval("document.querySelector('div').ariaChecked").Want(`"true"`)
	s.Call("check", "selector", "#radio", "checked", false).WantError("invalid_value")
	s.Call("check", "selector", "#stuck").WantError("check_refused")
	s.Call("check", "text", "Menu").WantError("not_checkable")
}

func TestNewDocumentsOfEveryVerbComeBackAfterARestart(t *testing.T) {
	t.Parallel()
	page := `<p onmouseover="location = '?hover'">P</p><input id=c type=checkbox onchange="location = '?check'">
		<input id=f type=file onchange="location = '?upload'"><script>document.title = location.search</script>`
	site, d := hesodtest.Serve(t, routes{"/": page}), hesodtest.Start(t)
	s := d.NewSession("persist", true)
	s.Call("open", "url", site.URL).OK()
	s.Call("forward").WantError("no_history")
	for i, step := range [][]any{
		{"?hover", "hover", "selector", "p"},
		{"?check", "check", "selector", "#c"},
		{"?upload", "upload", "selector", "#f", "files", []params{{"name": "a", "base64": ""}}},
		{"?check", "back"}, {"?upload", "forward"}, {"?upload", "reload"},
	} {
		s.Call(step[1].(string), step[2:]...).Want(`{"title": "` + step[0].(string) + `"}`)
		d.Restart()
		s.Call("extract", "fields", params{"title": "title"}).Want(`{"data": {"title": "` + step[0].(string) + `"}}`)
		site.WantHits("/", i+2)
	}
}

func TestExtract(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, routes{"/": `<meta name=k content=v><h1> Shop <span hidden>no</span></h1><input value=typed><input type=password value=no>
		<ul><li data-id=1><a href="/a@b">A</a><i>x</i><i>y</i></li><li hidden>H</li><li data-id=2><b>B</b></li></ul>
		<div id=wrap><table><tfoot><tr><th colspan=2>Sum<td>9</tfoot>
			<thead><tr><th rowspan=2>Item<th colspan=2>Price<th><th>Item<tr><th>Net<th>Gross</thead>
			<tr><td rowspan=9>Tea<td>1<td>2<td>a<td>b<tr hidden><td>no<tr><td colspan="2px">3</table></div>
		<table id=bare><tr><td>a<td><table><tr><td>in</table></table>`})
	data := s.Call("extract", "fields", params{
		"title": "h1", "none": ".none", "nones": []string{".none"}, "meta": "meta[name=k]@content", "inputs": []string{"input"},
		"link":  params{"selector": `a[href="/a@b"]`, "attr": "href", "absolute": true},
		"items": []params{{"selector": "li", "fields": params{"id": "@data-id", "name": `a[href*="@"]`, "tags": []string{"> i"}}}},
		"rows":  params{"selector": "#wrap", "table": true}, "bare": "#bare",
	}).At("data")
	data.Want(`{"title": "Shop", "none": null, "nones": [], "meta": "v", "inputs": ["typed", null], "link": "` + site.URL + `/a@b",
		"items": [{"id": "1", "name": "A", "tags": ["x", "y"]}, {"id": "2", "name": null, "tags": []}],
		"rows": [{"Item": "Tea", "Price Net": "1", "Price Gross": "2", "column_4": "a", "Item_2": "b"},
			{"Item": "Tea", "Price Net": "3", "Price Gross": "3", "column_4": null}, {"Item": "Sum", "Price Net": "Sum", "Price Gross": "9"}],
		"bare": [{"column_1": "a", "column_2": "in"}]}`)
	s.Call("extract", "fields", params{"a": params{"fields": params{"b": "<"}}}).WantError("invalid_selector").Want(`{"message": "*fields.a.fields.b*"}`)
	s.Call("extract", "fields", params{"a": params{"css": "p"}}).WantError("invalid_argument")
	s.Call("extract", "fields", params{"a": params{"selector": "h1", "table": true}}).WantError("not_a_table")
}

func TestReadViews(t *testing.T) {
	t.Parallel()
	paragraph := strings.Repeat("The river rose, slowly at first, and then the whole valley was under water. ", 5)
	s, site := hesodtest.Open(t, routes{"/": `<meta charset=utf-8><title>Flood | News</title><style>.off { display: none }</style>
		<nav><a href="/home">Home</a></nav><article><h1>Flood</h1><p>` + paragraph + `<p>` + paragraph + `<b>Now</b> <a href="more">more</a><p class=off>Unseen</p>
		<div id=host><template shadowrootmode=open><ul><li>Shadow</ul></template></div></article>
		<footer><table><tr><th>A<th>B<tr><td>1<td>2</table><p id=wide>日本語のテキスト</p></footer>`})
	markdown := s.Call("read", "format", "markdown").Text("text")
	article := s.Call("read", "format", "markdown", "main", true).Want(`{"text": "# Flood\n\nThe river*", "tree": "(absent)"}`).Text("text")
	for _, part := range []string{"**Now** [more](" + site.URL + "/more)", "- Shadow"} {
		wantEqual(t, part, strings.Contains(markdown, part) && strings.Contains(article, part), true)
	}
	wantEqual(t, "table", strings.Contains(markdown, "| A | B |\n|---|---|\n| 1 | 2 |"), true)
	wantEqual(t, "hidden text or chrome", strings.Contains(markdown, "Unseen") || strings.Contains(article, "Home"), false)
	s.Call("read", "main", true).Want(`{"text": "Flood\n\nThe river*Shadow"}`)
	s.Call("read", "selector", "nav, nav a, #wide").Want(`{"text": "Home\n日本語のテキスト", "actions": [{"name": "Home"}]}`)
	s.Call("read", "selector", ".none").WantError("selector_not_matched")
	s.Call("read", "format", "html").WantError("invalid_argument")

	first := s.Call("read", "selector", "#wide", "max_bytes", 7).Want(`{"text": "日本", "total_bytes": 24, "actions": "(absent)"}`)
	s.Call("read", "selector", "#wide", "cursor", first.Text("next_cursor")).Want(`{"text": "語のテキスト", "next_cursor": "(absent)"}`)
	s.Call("read", "cursor", first.Text("next_cursor")).WantError("cursor_stale")
	for joined, cursor := "", ""; joined != markdown; {
		part := s.Call("read", "format", "markdown", "max_bytes", 200, "cursor", cursor)
		if joined += part.Text("text"); len(part.Text("text")) > 200 || !strings.HasPrefix(markdown, joined) {
			t.Fatalf("the parts come to %q", joined)
		} else if joined != markdown {
			cursor = part.Text("next_cursor")
		}
	}
}

func TestViewsReachIntoFramesAndLayoutTables(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, routes{
		"/":      `<table><tr><td><h2>Top</h2><td id=side><iframe src=/inner></iframe></table>`,
		"/inner": `<p>In <a href=/x>here</a>`,
	})
	s.Call("read", "format", "markdown").Want(`{"text": "## Top\n\nIn [here](` + site.URL + `/x)"}`)
	s.Call("read", "selector", "#side").Want(`{"text": "*In here*", "actions": [{"name": "here"}]}`)
	s.Call("extract", "fields", params{"p": "p"}).Want(`{"data": {"p": "In here"}}`)
}

func TestViewsDoNotGiveASecretAway(t *testing.T) {
	t.Parallel()
	site := hesodtest.Serve(t, routes{"/": `<input id=key oninput="echo.title = echo.textContent = this.value"><p id=echo></p>`})
	s := hesodtest.StartWith(t, hesodtest.Options{Env: []string{"HESOD_SECRET_KEY=*r7Tq* [x9Lm]", "HESOD_SECRET_KEY_ORIGINS=" + site.URL}}).NewSession()
	s.Call("open", "url", site.URL).OK()
	s.Call("fill", "selector", "#key", "secret", "KEY").OK()
	s.Call("read", "max_bytes", 7).Want(`{"text": "[secret"}`)
	wantEqual(t, "in Markdown", strings.Contains(s.Call("read", "format", "markdown").JSON(""), "r7Tq"), false)
	s.Call("extract", "fields", params{"a": "#key", "b": "#echo@title"}).Want(`{"data": {"a": "[secret]", "b": "[secret]"}}`)
	s.Call("extract", "fields", params{"a": `[title^="*r"]`}).WantError("secret_search_refused")
	s.Call("read", "selector", `[title^="*r"]`).WantError("secret_search_refused")
}
