package webapi_test

import (
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
)

// misuse calls every method and sets every attribute of an object with odd
// values. Exceptions are expected; it gives how many calls returned.
const misuse = `(make => {
	const odd = () => [undefined, null, -1, 2 ** 32, NaN, "", "x{", "a b\0-", {}, [], [null], Symbol(), () => {}, document,
		document.createElement("td"), {toString() { throw 1 }, valueOf() { throw 1 }}, new Uint8Array(1)]
	const names = []
	for (let holder = make(); holder; holder = Object.getPrototypeOf(holder))
		names.push(...Object.keys(holder).filter(name => !/^(on|location$|close$|open$|setInterval$|[A-Z_]+$)/.test(name)))
	let returned = 0
	for (const name of names) {
		const object = make()
		for (const value of odd()) {
			for (const args of [[value], [value, value, value], ["p{}", value], [() => {}, value]]) {
				try { typeof object[name] == "function" ? object[name](...args) : object[name] = value; returned++ } catch {}
			}
		}
	}
	return returned > 0
})`

func TestMisuseNeverPanics(t *testing.T) {
	makers := []string{
		`history`, `navigator`, `localStorage`, `performance`, `console`, `crypto`, `crypto.subtle`, `CSS`, `screen`, `document`,
		`({structuredClone, postMessage: postMessage.bind(window), getComputedStyle, matchMedia})`,
		`document.body.animate({top: [0, 0]}, 9)`, `document.body.animate([], 9).effect`,
		`indexedDB`, `IDBKeyRange`, `IDBKeyRange.only(1)`, `indexedDB.open("a")`, `new Worker("data:text/javascript,")`,
		`new DataTransfer`, `new DataTransfer().items`, `document.fonts`, `new CustomElementRegistry`,
		`new MessageChannel().port1`, `new BroadcastChannel("")`, `matchMedia("")`, `new DOMRect`, `new CSSStyleSheet`,
		`new IntersectionObserver(() => {})`, `new ResizeObserver(() => {})`, `new PerformanceObserver(() => {})`,
		`new WebSocket("/socket")`, `new EventSource("/events")`,
		`new DOMMatrix`, `new DOMPoint`, `new FontFace("a", "b")`, `new FileReader`,
		`document.createElementNS("http://www.w3.org/2000/svg", "svg").transform.baseVal`,
		`document.createElementNS("http://www.w3.org/2000/svg", "svg").createSVGTransform()`,
		`document.createElementNS("http://www.w3.org/2000/svg", "svg").width.baseVal`,
		`document.body.style`, `getComputedStyle(document.body)`, `s.sheet.media`, `s.sheet`,
		`s.sheet.cssRules[0]`, `s.sheet.cssRules[1]`, `s.sheet.cssRules[1].cssRules[0].style`, `s.sheet.cssRules[2]`,
	}
	for tag := range strings.FieldsSeq("a audio canvas img link script slot style table tbody tr") {
		makers = append(makers, `document.createElement("`+tag+`")`)
	}
	for _, maker := range makers {
		t.Run(maker, func(t *testing.T) {
			p := enginetest.Load(t, `<style id=s>p { color: red } @media print { b { top: 0 } } @keyframes k { to { top: 0 } }</style>`)
			p.Want(misuse+`(() => `+maker+`)`, `true`)
		})
	}
}

func TestMisuseAcrossWindowsNeverPanics(t *testing.T) {
	for _, maker := range []string{
		`w`, `w.document`, `w.document.createElement("select")`, `w.history`, `new w.Range`, `new w.XMLHttpRequest`, `new w.Response("x")`,
		`new w.ReadableStream`, `new w.CustomEvent("x")`, `w.customElements`, `frame`,
	} {
		for _, then := range []string{"", "frame.remove()"} {
			t.Run(maker+" "+then, func(t *testing.T) {
				p := enginetest.Load(t, `<iframe></iframe><script>const frame = document.querySelector("iframe"), w = frames[0]; `+then+`</script>`)
				p.Want(misuse+`(() => `+maker+`)`, `true`)
			})
		}
	}
}

func TestReflectionAcrossWindowsNeverPanics(t *testing.T) {
	p := enginetest.Load(t, `<iframe></iframe><iframe sandbox></iframe>`)
	p.Want(`const w = frames[0], made = w.eval("[[1], class {}, () => {}, new Proxy([], {}), Object.seal({a: 1}), new Uint8Array(1), new String('a'), document.forms]")
		const revoked = w.eval("const r = Proxy.revocable(function () {}, {}); r.revoke(); r.proxy")
		const values = [undefined, null, 0, "a", "length", "prototype", Symbol.iterator, [], {}, {get() {}}, {value: 1, configurable: false}, w, frames[1], revoked]
		let returned = 0
		for (const object of [...made, revoked, w, w.location, frames[1], frames[1].location])
			for (const name of Object.getOwnPropertyNames(Reflect).sort())
				for (const a of values) for (const b of [undefined, {value: 2}, {get() {}, configurable: false}, w])
					try { Reflect[name](object, a, b); returned++ } catch {}
		returned > 0`, `true`)
}
