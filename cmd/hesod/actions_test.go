package main

import (
	"encoding/json"
	"net/http"
	"testing"

	"github.com/hesod/hesod/internal/hesodtest"
)

func TestClickSaysWhatItCaused(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, routes{"/cart.json": `{"items": 1}`, "/": `<p id="cart">Empty</p><a id="add" href="/no">Add</a><script>
		add.onclick = async event => {
			event.preventDefault()
			const {items} = await (await fetch("/cart.json", {method: "POST"})).json()
			cart.innerHTML = items + " item <button>Pay</button>"
			console.info("added")
		}</script>`})
	s.Call("click", "ref", "@e0").Want(`{
		"ok": true, "op": "click", "url": "` + site.URL + `/", "final_url": "` + site.URL + `/", "ref": "@e0", "selector": "#add",
		"element_id": "add", "value": null, "result": {"matched": true, "defaultPrevented": true}, "navigated": false, "redirects": [],
		"console": [{"level": "info", "args": ["added"]}], "requests": [{"method": "POST", "url": "*/cart.json", "status": 200}],
		"changes": {"text_added": ["1 item Pay"], "text_removed": ["Empty"], "actions_added": [{"ref": "@e1", "name": "Pay"}]},
		"title": "(absent)", "pending": "(absent)"}`)
	site.WantHits("/no", 0)
	s.Call("click", "text", "Pay", "full", true).Want(`{"requests": [], "changes": {"text_changed": false}, "text": "1 item Pay*", "content_hash": "blake3:*", "tree": {}}`)
}

func TestFillAndPress(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, routes{"/found": `Found`, "/": `<form action="/found">
		<input name="q" id="q" value="old"><input type="password" name="pin" id="pin"><input type="checkbox" name="all" id="all">
		<select name="size" id="size"><option value="s">Small<option value="l">Large<option value="Large">Huge</select><button>Go</button></form>
		<script>seen = new Set; for (const type of ["focus", "input", "change"]) q.addEventListener(type, () => seen.add(type))</script>`})
	s.Call("fill", "selector", "#q", "value", "").Want(`{"value": ""}`)
	s.Call("fill", "selector", "#q", "value", "@thé").Want(`{"ok": true, "op": "fill", "value": "@thé", "result": {"matched": true}}`)
	s.Call("press", "key", "s").Want(`{"op": "press", "element_id": "q"}`)
	s.Call("press", "key", "Tab").OK()
	s.Eval(`[seen, document.activeElement.id]`).Want(`[["focus", "input", "change"], "pin"]`)
	s.Call("fill", "selector", "#pin", "value", "correct-horse").Want(`{"value": null}`)
	s.Call("fill", "selector", "#all", "value", "true").OK()
	for value, index := range map[string]string{"Small": "0", "l": "1", "Large": "2"} {
		s.Call("fill", "selector", "#size", "value", value).OK()
		s.Eval(`size.selectedIndex`).Want(index)
	}
	s.Call("fill", "selector", "#size", "value", "l").OK()
	s.Call("press", "selector", "#q", "key", "Enter").Want(`{"navigated": true, "final_url": "*/found?*"}`)
	wantEqual(t, "query", site.Last("/found").Query, "q=%40th%C3%A9s&pin=correct-horse&all=on&size=l")
}

const orderForm = `<form method="post" action="/order">
	<input name="item" required><input name="count" type="number" min="1" value="1"><input type="hidden" name="shop" value="7">
	<button name="do" value="buy">Buy</button><button name="do" value="save">Save</button></form>`

func TestSubmitPostsAndFollowsRedirects(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, routes{
		"/": orderForm, "/order": hesodtest.Respond(http.StatusTemporaryRedirect, "", "Location: /till"),
		"/till": hesodtest.Respond(http.StatusSeeOther, "", "Location: /done.json"), "/done.json": `{"order": 12}`,
	})
	s.Call("submit", "ref", "@form1", "field", params{"item": "green tea", "colour": "red"}, "data", params{"item": "loses", "count": 2}).Want(`{
		"ok": true, "op": "submit", "url": "*/done.json", "postUrl": "*/done.json", "navigated": true, "navigated_to": "*/order",
		"redirects": [{"from": "*/order", "to": "*/till", "status": 307}, {"to": "*/done.json", "status": 303}],
		"result": {"matched": true, "submitted": true, "defaultPrevented": false, "method": "POST", "action": "*/order",
			"enctype": "application/x-www-form-urlencoded", "responseStatus": 200, "responseUrl": "*/done.json",
			"responseBody": "{\"order\": 12}", "responseBodyTruncated": false, "responseJson": {"order": 12},
			"fieldsApplied": ["count", "item"], "fieldsSkipped": [{"name": "colour", "reason": "no_match"}]}}`)
	wantEqual(t, "body", site.Last("/till").Body, "item=green+tea&count=2&shop=7&do=buy")
	wantEqual(t, "Origin", site.Last("/till").Header.Get("Origin"), site.URL)
	wantEqual(t, "method after 303", site.Last("/done.json").Method, "GET")

	s.Call("back").OK()
	s.Call("submit", "text", "Save", "field", params{"item": "pot"}).OK()
	wantEqual(t, "body", site.Last("/till").Body, "item=pot&count=1&shop=7&do=save")
}

func TestFormsThatAreNotSent(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, routes{"/": orderForm})
	s.Call("click", "text", "Buy").Want(`{"navigated": false, "validation": [{"ref": "@e1", "name": "item", "message": "Please fill out this field."}]}`)
	s.Call("submit", "ref", "@form1", "data", params{"item": "pot", "count": 0}).
		Want(`{"result": {"submitted": false, "reason": "invalid"}, "validation": [{"name": "count", "message": "*greater than or equal to 1."}]}`)
	s.Eval(`document.forms[0].onsubmit = () => false`)
	s.Call("submit", "ref", "@form1", "data", params{"count": 1}).
		Want(`{"ok": true, "result": {"submitted": false, "defaultPrevented": true, "reason": "default_prevented"}, "validation": "(absent)"}`)
	site.WantHits("/order", 0)

	s.Eval(`document.forms[0].onsubmit = null`)
	site.Close()
	s.Call("submit", "ref", "@form1").Want(`{"ok": false, "error": {"code": "*"}, "result": {"submitted": false, "reason": "http_error"}}`)
}

func TestMultipartForm(t *testing.T) {
	t.Parallel()
	s, _ := hesodtest.Open(t, routes{
		"/": `<form method="post" enctype="multipart/form-data" action="/note"><textarea name="note"></textarea></form>`,
		"/note": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			hesodtest.Respond(http.StatusOK, r.PostFormValue("note")).ServeHTTP(w, r)
		}),
	})
	s.Call("submit", "ref", "@form1", "field", params{"note": "a\nb"}).At("result").Want(`{"enctype": "multipart/form-data", "responseBody": "a\r\nb"}`)
}

func TestDialogsAreAcceptedAndReported(t *testing.T) {
	t.Parallel()
	s, _ := hesodtest.Open(t, routes{"/": `<button onclick="if (confirm('Sure?')) alert(prompt('Name?', 'guest'))">Ask</button>`})
	s.Call("click", "text", "Ask").At("dialogs").
		Want(`[{"type": "confirm", "message": "Sure?"}, {"type": "prompt", "message": "Name?"}, {"type": "alert", "message": "guest"}]`)
}

// A plat respells numbers, and the replay has to send what the session sent.
func TestSubmittedNumbersReplay(t *testing.T) {
	t.Parallel()
	s, _ := hesodtest.Open(t, routes{"/": orderForm, "/order": `Thanks`})
	s.Call("submit", "ref", "@form1", "data", json.RawMessage(`{"item": 1.50}`)).Want(`{"result": {"submitted": true}}`)
}
