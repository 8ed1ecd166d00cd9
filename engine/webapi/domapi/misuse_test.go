package domapi_test

import (
	"strconv"
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
)

// Every member of every interface that the samples show is called with every
// pair of them. Whatever it throws, the process must live.
func TestNoArgumentsCauseAPanic(t *testing.T) {
	page := enginetest.Load(t, fixture)
	calls := page.Eval(`
		const own = ["EventTarget", "Node", "Element", "CharacterData", "Text", "Attr", "DocumentType", "DocumentFragment", "Range", "Selection",
			"TreeWalker", "NodeIterator", "NamedNodeMap", "DOMTokenList", "HTMLCollection", "Event", "MouseEvent", "MutationObserver",
			"DOMImplementation", "XMLSerializer", "CustomElementRegistry"].map(name => window[name].prototype)
		const samples = () => {
			const host = document.createElement("div"), range = new Range, xml = new Document
			host.innerHTML = "<p id=p>text<!--c--></p><template><b></b></template>"
			document.body?.replaceChildren(host)
			range.setStart(host.firstChild.firstChild, 1); range.setEnd(host, 2)
			range.toString = getSelection().toString = () => "" // or inserting them into their own text would double it each time
			return [undefined, -1, 1, "beforebegin", {}, host, host.firstChild.firstChild, host.firstChild.attributes[0], host.attachShadow({mode: "open"}),
				xml, xml.implementation.createDocumentType("d", "", ""), xml.createElement("x"), range, getSelection(), host.attributes, host.classList,
				host.children, document.createTreeWalker(host), document.createNodeIterator(host), new MouseEvent("click"),
				new MutationObserver(() => {}), xml.implementation, new XMLSerializer, customElements]
		}
		let calls = 0
		for (const prototype of own) for (const {value, get, set} of Object.values(Object.getOwnPropertyDescriptors(prototype)))
			for (const f of [value, get, set]) if (typeof f == "function" && f != prototype.constructor) {
				const all = samples()
				for (const self of all) if (prototype.isPrototypeOf(self)) for (const a of all) for (const b of f.length > 1 ? all : [0])
					try { calls++; f.call(self, a, b, a, b) } catch {}
			}
		calls`)
	if count, _ := strconv.Atoi(calls); count < 10000 {
		t.Errorf("only %s calls were made", calls)
	}
}
