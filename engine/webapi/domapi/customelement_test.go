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
