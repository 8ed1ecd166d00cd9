package webapi_test

import (
	"fmt"
	"io"
	"net/http"
	"runtime"
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
	"github.com/hesod/hesod/engine/window"
)

const churnPage = `<style>.on { color: red; transition: color 1ms }</style><div id=box></div><form id=form><input name=q></form><script>
	const fresh = markup => (box.innerHTML = markup, box.firstChild), watcher = new MutationObserver(() => {});
</script>`

// churn is what pages do over and over, and then have no more use for.
var churn = map[string]string{
	"createElement":     `document.createElement("div").append("text")`,
	"listener":          `fresh("<p>").addEventListener("click", () => i)`,
	"classList":         `fresh("<p>").classList.add("on")`,
	"style":             `fresh("<p>").style.color = "red"`,
	"computed style":    `getComputedStyle(fresh("<p class=on>")).color, box.innerText`,
	"dataset":           `fresh("<p>").dataset.key = i`,
	"attributes":        `fresh("<p id=a>").attributes[0].value`,
	"childNodes":        `fresh("<p><b>").childNodes[0], box.firstChild.children[0]`,
	"by tag name":       `fresh("<p><b>").getElementsByTagName("b")[0]`,
	"querySelectorAll":  `[...document.querySelectorAll("div")]`,
	"rectangles":        `fresh("<p>").getBoundingClientRect(), box.getClientRects()[0]`,
	"controls":          `fresh("<form><select name=s><option>a</select><input type=radio name=r checked>").s.options[0], box.firstChild.elements[1].validity.valid`,
	"form attribute":    `fresh("<button form=form>").form.elements.length`,
	"table":             `fresh("<table><tr><td>").rows[0].cells[0]`,
	"focus":             `fresh("<input>").focus()`,
	"shadow root":       `fresh("<p><b>").attachShadow({ mode: "open" }).innerHTML = "<style>b { color: red }</style><slot></slot>", box.innerText`,
	"adopted sheet":     `fresh("<p>").attachShadow({ mode: "open" }).adoptedStyleSheets = [globalThis.sheet ??= new CSSStyleSheet()]`,
	"replaced sheet":    `const s = new CSSStyleSheet(); s.replaceSync("p { top: 0 }"); document.adoptedStyleSheets = [s]`,
	"popped sheet":      `document.adoptedStyleSheets.pop(), document.adoptedStyleSheets.push(new CSSStyleSheet())`,
	"finished promise":  `const a = fresh("<p>").animate({ opacity: [0, 1] }, 1); a.finish(); await a.finished`,
	"style element":     `fresh("<style>p { top: 0 }</style>").sheet.cssRules[0].style.top, box.innerText`,
	"animation":         `fresh("<p>").animate({ opacity: [0, 1] }, 1).finish()`,
	"custom element":    `customElements.get("x-y") || customElements.define("x-y", class extends HTMLElement { connectedCallback() {} }), fresh("<x-y>")`,
	"undefined element": `customElements.get("x-y") || customElements.define("x-y", class extends HTMLElement {}), fresh("<x-" + i + "><x-z>")`,
	"observed element":  `watcher.observe(fresh("<p>"), { attributes: true }), box.firstChild.id = i, watcher.takeRecords()[0]`,
	"observer":          `const o = new IntersectionObserver(() => {}); o.observe(fresh("<p>")); o.disconnect()`,
	"range":             `document.createRange().selectNodeContents(box)`,
	"contextual markup": `document.createRange().createContextualFragment("<p>").firstChild`,
	"traversal":         `document.createTreeWalker(box).nextNode(), document.createNodeIterator(box).nextNode()`,
	"DOMParser":         `new DOMParser().parseFromString("<p>", "text/html").body.firstChild`,
	"event":             `box.dispatchEvent(new CustomEvent("x", { detail: {} })), box.click()`,
	"exception":         `try { box.append(box) } catch {}`,
	"URL":               `new URL("http://a.test/?q=" + i).searchParams.get("q")`,
	"FormData":          `new FormData(form).append("file", new Blob(["text"]))`,
	"text":              `new TextDecoder().decode(new TextEncoder().encode("text"))`,
	"AbortController":   `new AbortController().signal.addEventListener("abort", () => {})`,
	"matchMedia":        `matchMedia("(min-width: 1px)").matches`,
	"MessageChannel":    `await new Promise(done => { const { port1, port2 } = new MessageChannel(); port1.onmessage = done; port2.postMessage(i) })`,
	"fetch":             `(await fetch(new Request("/data"), { signal: new AbortController().signal })).headers.get("age")`,
	"stream":            `await new Response("text").body.pipeThrough(new TextDecoderStream()).getReader().read()`,
	"XMLHttpRequest":    `await new Promise(done => { const x = new XMLHttpRequest(); x.open("GET", "/data"); x.onload = done; x.send() })`,
	"unobserved":        `(globalThis.sizes ??= new ResizeObserver(() => {})).observe(fresh("<p>")), sizes.unobserve(box.firstChild)`,
	"frame":             `await new Promise(done => { onmessage = done; fresh("<iframe srcdoc='<script>parent.postMessage(parent.box.id, parent.origin)</script>'>") })`,
	"frame's nodes":     `(window[0] ?? document.body.appendChild(document.createElement("iframe")).contentWindow).document.createElement("p").style`,
	"after a frame":     `window[0] ?? document.body.appendChild(document.createElement("iframe")).contentDocument.body, fresh("<p>").style`,

	"pipe with a lasting signal": `await new Response("text").body.pipeTo(new WritableStream(), { signal: (globalThis.never ??= new AbortController()).signal })`,

	// The signal lists each request's own, at under 200 bytes, so only every fourth round makes one.
	"fetch with a lasting signal": `if (i % 4 == 0) await fetch("/data", { signal: (globalThis.never ??= new AbortController()).signal })`,
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only moves what pools hold
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestAPageHoldsNothingThatScriptHasDropped(t *testing.T) {
	// The smallest thing that could be kept, a wrapper with no properties, is about twice this.
	const rounds, mostBytes = 400, 150
	data := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, strings.Repeat("x", 1000)) })
	for name, script := range churn {
		t.Run(name, func(t *testing.T) {
			p := enginetest.Serve(t, churnPage, data)
			run := func() int {
				p.Want(fmt.Sprintf(`(async () => { for (let i = 0; i < %d; i++) { %s; await 0 } return true })()`, rounds, script), `true`)
				// What changed since the last frame is kept until the next.
				p.Eval(`new Promise(drawn => setTimeout(drawn, 50)).then(() => { box.replaceChildren(), box.id = "box" })`)
				p.Group.Effects = window.Effects{} // as the next call would
				return liveHeap()
			}
			defer runtime.KeepAlive(p)
			// A cache stops growing once it is full, and a leak never does.
			held, kept := run(), 0
			for range 4 {
				before := held
				if held = run(); held-before < rounds*mostBytes {
					return
				}
				kept = (held - before) / rounds
			}
			t.Errorf("each round keeps %d bytes", kept)
		})
	}
}

func TestWhatScriptPutOnAnObjectOutlastsCollections(t *testing.T) {
	p := enginetest.Load(t, `<p id=shown><b></b></p><iframe></iframe><script>
		const detached = shown.cloneNode(true), url = new URL("http://a.test/?a"), matrix = new DOMMatrix(), event = new Event("first");
		const notes = new WeakMap(), relay = new EventTarget();
		let heard;
		relay.addEventListener("again", e => heard = e);
		const ways = [
			() => shown.firstChild, () => shown.style, () => shown.classList, () => shown.getElementsByTagName("b"), () => detached.firstChild,
			() => frames[0].document.body, () => frames[0].document.body.classList, () => frames[0], () => frames[0].Array, () => frames[0].getSelection(), () => navigator, () => location,
			() => (url.search = "b", url.searchParams), () => matrix.translateSelf(1),
			() => (event.initEvent("again"), relay.dispatchEvent(event), heard),
		];
		ways.forEach((way, i) => { way().mark = i; notes.set(way(), i) });
	</script>`)
	liveHeap()
	p.Want(`ways.filter((way, i) => way().mark !== i || notes.get(way()) !== i).map(String)`, `[]`)
	p.Want(`[matrix.translateSelf(1) === matrix, heard === event]`, `[true,true]`)
}
