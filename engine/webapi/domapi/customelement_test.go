package domapi_test

import (
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
)

const noisy = `class Noisy extends HTMLElement {
	static observedAttributes = ["a"]
	constructor() { super(); log.push("new") }
	connectedCallback() { log.push("in " + this.childNodes.length) }
	disconnectedCallback() { log.push("out") }
	adoptedCallback() { log.push("adopted") }
	attributeChangedCallback(name, old, value) { log.push(old + ">" + value) }
}
`

func TestCustomElements(t *testing.T) {
	const defined = noisy + `customElements.define("x-y", Noisy);`
	check(t,
		defined+`const e = document.createElement("x-y"); e.setAttribute("a", 1); e.setAttribute("b", 1); box.append(e); one.append(e)
		document.implementation.createHTMLDocument().body.append(e); e.removeAttribute("a"); return log`,
		`["new","null>1","in 0","out","in 0","out","adopted","in 0","1>null"]`,
		noisy+`box.innerHTML = "<x-y a=1>t</x-y>"; const e = box.firstChild, when = customElements.whenDefined("x-y"); log.push(e.matches(":defined"))
		customElements.define("x-y", Noisy); return [log, e instanceof Noisy, e.matches(":defined"), await when === Noisy]`,
		`[[false,"new","null>1","in 1"],true,true,true]`,
		defined+`const t = document.implementation.createHTMLDocument().body, loose = document.createElement("div"); t.innerHTML = loose.innerHTML = "<x-y></x-y>"
		return [t, t.cloneNode(true), document.importNode(t, true), loose, loose.cloneNode(true)].map(n => n.firstChild instanceof Noisy)`,
		`[false,false,true,true,true]`,
		defined+`return [new Noisy().localName, customElements.getName(Noisy), ...[() => new HTMLElement, () => customElements.define("x-z", Noisy),
			() => customElements.define("xz", class {}), () => customElements.define("x-z", () => {})].map(thrown)]`,
		`["x-y","x-y","TypeError","NotSupportedError","SyntaxError","TypeError"]`,
		`onerror = () => { log.push("reported") }; customElements.define("x-y", class extends HTMLElement { constructor() { super(); this.id = "early" } })
		return [document.createElement("x-y").constructor.name, log]`,
		`["HTMLUnknownElement",["reported"]]`,
		`class B extends HTMLElement {}; customElements.define("x-b", B, {extends: "b"}); box.innerHTML = "<b is=x-b></b><i is=x-b></i>"
		return [...box.children, document.createElement("b", {is: "x-b"})].map(e => e instanceof B)`,
		`[true,false,true]`,
	)
}

func TestTheParserConstructsCustomElements(t *testing.T) {
	enginetest.Load(t, `<script>log = []; `+noisy+`customElements.define("x-y", Noisy)</script><x-y a=1>text</x-y><script>log.push("next")</script>`).
		Want(`log`, `["new","null>1","in 0","next"]`)
}

// After random insertions, moves and removals, each definition's upgrades are held against a walk of the document.
func TestDefineUpgradesInTreeOrder(t *testing.T) {
	enginetest.Load(t, `<!doctype html><div id=box></div>`).Want(`(() => {
		let seed = 1, upgrades = 0
		const random = n => (seed = seed * 48271 % 2147483647) % n, pick = list => list[random(list.length)]
		const walk = root => [...root.children].flatMap(e => [e, ...(e.shadowRoot ? walk(e.shadowRoot) : []), ...walk(e)])
		const elsewhere = document.implementation.createHTMLDocument().body
		for (let round = 0; round < 40; round++) {
			const name = "x-" + round, builtIn = round % 3 == 0, made = [], places = [box], upgraded = []
			const markup = builtIn ? "<span is=" + name + "></span>" : "<" + name + "></" + name + ">"
			const create = () => {
				const e = builtIn ? document.createElement("span", {is: name}) : document.createElement(name)
				made.push(e); places.push(e)
				if (random(3) == 0) places.push(e.attachShadow({mode: "open"}))
				pick(places.filter(place => place.getRootNode({composed: true}) == document))[pick(["append", "prepend"])](e)
			}
			box.innerHTML = markup.repeat(3)
			made.push(...box.children)
			for (let steps = [0, 3, 30, 250][round % 4]; steps > 0; steps--) pick([
				create, create, create, create, create, create,
				() => box.prepend(pick(made)),
				() => { const e = pick(made); if (e.getRootNode({composed: true}) == document) box.moveBefore(e, null) },
				() => random(3) || pick(made).remove(),
				() => random(3) || elsewhere.append(pick(made)),
			])()
			const want = walk(box)
			customElements.define(name, class extends (builtIn ? HTMLSpanElement : HTMLElement) {
				constructor() { super(); upgraded.push(this) }
			}, builtIn ? {extends: "span"} : {})
			if (upgraded.length != want.length || upgraded.some((e, i) => e != want[i])) return "round " + round
			upgrades = Math.max(upgrades, want.length)
		}
		return upgrades > 100
	})()`, "true")
}

func TestDefineFindsWhatWasInsertedWithItsScript(t *testing.T) {
	enginetest.Load(t, `<div id=box></div>`).Want(`customElements.define("x-first", class extends HTMLElement {})
		const script = document.createElement("script")
		script.text = "customElements.define('x-y', class extends HTMLElement {}); seen = box.lastChild.matches(':defined')"
		box.append(script, document.createElement("x-y")); seen`, `true`)
}
