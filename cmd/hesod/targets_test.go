package main

import (
	"testing"

	"github.com/hesod/hesod/internal/hesodtest"
)

func TestRefsLastAsLongAsTheirDocument(t *testing.T) {
	t.Parallel()
	s, _ := hesodtest.Open(t, routes{"/": `<button id="a">A</button><button id="b">B</button>`, "/next": `<button id="c">C</button>`})
	s.Eval(`document.body.insertAdjacentHTML("afterbegin", "<button>New</button>"); a.remove()`)
	s.Call("find").Want(`{"matches": [{"ref": "@e2", "name": "New"}, {"ref": "@e1", "name": "B"}]}`)
	s.Call("click", "ref", "e1").Want(`{"ref": "@e1", "element_id": "b", "selector": "#b"}`)
	s.Call("click", "ref", "@e0").WantError("ref_stale")
	s.Call("click", "ref", "@e7").WantError("ref_not_found")
}

func TestRefsOfADocumentThatLeftUnseenAreStale(t *testing.T) {
	t.Parallel()
	gate := hesodtest.NewGate(t, "")
	s, site := hesodtest.Open(t, routes{
		"/":     `<button disabled>Keep</button><script>fetch("/gate").then(() => location = "/next")</script>`,
		"/gate": gate, "/next": `<button onclick="fetch('/deleted')">Delete</button>`,
	})
	gate.Release()
	s.Call("click", "ref", "@e0").WantError("ref_stale")
	s.Call("click", "ref", "@e0").WantError("ref_stale")
	site.WantHits("/deleted", 0)
	s.Call("read").Want(`{"actions": [{"ref": "@e0", "name": "Delete"}]}`)
	s.Call("click", "ref", "@e0").OK()
	site.WantHits("/deleted", 1)
}

func TestFormRefsCountForms(t *testing.T) {
	t.Parallel()
	s, _ := hesodtest.Open(t, routes{"/": `<form action="/one"><input></form><form action="/two"><input></form>`, "/two": `Two`})
	s.Call("submit", "ref", "@form3").WantError("ref_not_found")
	s.Call("submit", "ref", "@form2").Want(`{"ref": "@e2", "url": "*/two?"}`)
}

func TestLocators(t *testing.T) {
	t.Parallel()
	s, _ := hesodtest.Open(t, routes{"/": `
		<button id="save">Save</button><button id="draft">Save draft</button>
		<button id="close" aria-label="Close dialog">x</button>
		<label for="mail">E-mail address</label><input id="mail">
		<span id="caption">Town</span><input id="town" aria-labelledby="caption">
		<button id="old" hidden>Pay</button><button id="pay">Pay</button>
		<button id="one" class="row">Remove</button><button id="two" class="row">Remove</button>
		<div id="card">Plain card</div>
		<div><template shadowrootmode="open"><button id="inner">Inner</button></template></div>`})
	for id, locator := range map[string]params{
		"save":  {"text": "save"},
		"draft": {"text": "DRAFT"},
		"close": {"aria-label": "dialog"},
		"mail":  {"label": "e-mail"},
		"town":  {"label": "Town"},
		"pay":   {"text": "Pay"},
		"two":   {"selector": ".row", "text": "remove", "nth": 1},
		"card":  {"text": "Plain"},
		"inner": {"selector": "#inner"},
	} {
		s.Call("click", "locator", locator).Want(`{"element_id": "` + id + `"}`)
	}
	s.Call("click", "aria_label", "close").Want(`{"element_id": "close"}`)
	candidates := s.Call("click", "text", "Remove").WantError("ambiguous_locator").At("data.candidates").
		Want(`[{"role": "button", "tag": "button", "name": "Remove"}, {"name": "Remove"}]`)
	s.Call("click", "ref", candidates.Text("0.ref")).Want(`{"element_id": "one"}`)
	s.Call("click", "text", "Remove", "nth", 2).WantError("selector_not_matched")
	s.Call("click", "selector", ".row", "text", "Save").WantError("selector_not_matched")
}

func TestWhatAPersonCannotDoIsAnError(t *testing.T) {
	t.Parallel()
	s, _ := hesodtest.Open(t, routes{"/": `<style>.gone { display: none }</style>
		<button id="off" disabled>Off</button><fieldset disabled><input id="fenced"></fieldset>
		<div class="gone"><button id="buried">Buried</button></div><button id="ghost" style="visibility: hidden">Ghost</button>
		<input id="fixed" readonly><p id="prose">Prose</p><select id="size"><option>S</select>
		<input id="styled" type="checkbox" style="opacity: 0; width: 0; height: 0">
		<script>seen = []; for (const type of ["click", "input"]) addEventListener(type, e => seen.push(e.target.id), true)</script>`})
	for selector, code := range map[string]string{"#off": "element_disabled", "#buried": "element_not_visible", "#ghost": "element_not_visible"} {
		s.Call("click", "selector", selector).WantError(code)
	}
	for selector, code := range map[string]string{
		"#fenced": "element_disabled", "#fixed": "element_readonly", "#prose": "not_fillable", "#size": "option_not_found",
	} {
		s.Call("fill", "selector", selector, "value", "XL").WantError(code)
	}
	s.Eval(`seen`).Want(`[]`)
	s.Call("click", "selector", "#styled").OK()
	s.Eval(`styled.checked`).Want(`true`)
}

func TestActionsWaitForTheirTarget(t *testing.T) {
	t.Parallel()
	s, _ := hesodtest.Open(t, routes{"/": `<button id="next" disabled>Next</button>`})
	// An action skips two seconds at most, so each of these is still to come when the click starts.
	s.Eval(`setTimeout(() => next.disabled = false, 3000)
		setTimeout(() => document.body.insertAdjacentHTML("beforeend", "<button>Late</button>"), 4500)
		setTimeout(() => document.body.insertAdjacentHTML("beforeend", "<button>Never</button>"), 600_000)`)
	s.Call("wait", "time_ms", 1500).OK()
	s.Call("click", "ref", "@e0").Want(`{"ok": true}`)
	s.Call("click", "text", "Late").Want(`{"ref": "@e1"}`)
	s.Call("click", "text", "Never").WantError("selector_not_matched")
}
