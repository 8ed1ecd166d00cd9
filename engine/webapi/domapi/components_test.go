package domapi_test

import (
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
)

func TestParserConstructsBeforeAttributes(t *testing.T) {
	p := enginetest.Load(t, `<script>var log = []
customElements.define("x-a", class extends HTMLElement {
static observedAttributes = ["a"]
constructor() { super(); log.push(this.attributes.length); try { document.write("x") } catch (e) { log.push(e.name) } }
attributeChangedCallback() { log.push(this.attributes.length) }
connectedCallback() { log.push(this.childNodes.length) }
})</script><x-a a b>text</x-a>`)
	p.Want(`log`, `[0,"InvalidStateError",2,0]`)
}

func TestCustomizedBuiltInKeepsItsName(t *testing.T) {
	enginetest.Load(t, ``).Want(`class P extends HTMLParagraphElement {}
customElements.define("x-p", P, {extends: "p"});
[new P().cloneNode() instanceof P, new P().outerHTML == '<p is="x-p"></p>']`, `[true,true]`)
}

func TestScopedRegistry(t *testing.T) {
	enginetest.Load(t, `<div id=host></div><x-a id=outside></x-a>`).Want(`const scoped = new CustomElementRegistry
const root = host.attachShadow({mode: "open", customElementRegistry: scoped})
root.innerHTML = "<x-a></x-a>"
class A extends HTMLElement {}
scoped.define("x-a", A);
[root.firstChild instanceof A, outside instanceof A, root.firstChild.cloneNode() instanceof A]`, `[true,false,true]`)
}

func TestShadowRootsInMarkup(t *testing.T) {
	p := enginetest.Load(t, `<div id=d></div>`)
	p.Want(`var source = '<p><template shadowrootmode="open" shadowrootserializable="">in</template>out</p>'
d.setHTMLUnsafe(source);
[d.getHTML({serializableShadowRoots: true}) == source, d.firstChild.getHTML()]`, `[true,"out"]`)
	p.Want(`[Document.parseHTMLUnsafe(source), new DOMParser().parseFromString(source, "text/html")].map(d => !!d.body.firstChild.shadowRoot)`, `[true,false]`)
}

func TestManualSlots(t *testing.T) {
	p := enginetest.Load(t, `<div id=host><i id=a></i><i id=b></i></div>`)
	p.Want(`var changes = [], root = host.attachShadow({mode: "open", slotAssignment: "manual"})
root.innerHTML = "<slot id=one></slot><slot id=two></slot>"
root.addEventListener("slotchange", e => changes.push(e.target.id))
root.firstChild.assign(b, a, b)
root.firstChild.assignedNodes().map(n => n.id)`, `["b","a"]`)
	p.Want(`root.lastChild.assign(a); [a.assignedSlot.id, root.firstChild.assignedNodes().length]`, `["two",1]`)
	p.Want(`changes`, `["one","one","two"]`)
}

func TestMoveKeepsState(t *testing.T) {
	p := enginetest.Load(t, `<x-a id=a><input id=field></x-a><p id=to></p>`)
	p.Want(`var log = []
customElements.define("x-a", class extends HTMLElement { connectedMoveCallback() { log.push("moved") } disconnectedCallback() { log.push("left") } })
field.focus(); to.moveBefore(a, null);
[a.parentNode.id, document.activeElement.id, log]`, `["to","field",["moved"]]`)
	p.Want(`try { to.moveBefore(new Text, null) } catch (e) { e.name }`, `"HierarchyRequestError"`)
}

func TestElementReferences(t *testing.T) {
	enginetest.Load(t, `<p id=a aria-labelledby="b none"></p><p id=b></p>`).Want(`const byID = a.ariaLabelledByElements.length
a.ariaLabelledByElements = [document.body, document.createElement("i")];
[byID, a.getAttribute("aria-labelledby"), a.ariaLabelledByElements.map(e => e.localName)]`, `[1,"",["body"]]`)
}

func TestSurrogatePairsSurviveSplitting(t *testing.T) {
	enginetest.Load(t, ``).Want(`const text = new Text("a\ud83c"), half = text.data.charCodeAt(1)
text.appendData("\udf20");
[half == 0xd83c, text.data, text.substringData(2, 1) == "\udf20"]`, `[true,"a🌠",true]`)
}

func TestReactionsAcrossFrames(t *testing.T) {
	p := enginetest.Load(t, `<iframe></iframe>`)
	p.Want(`let left = 0
customElements.define("x-a", class extends HTMLElement { disconnectedCallback() { left++ } })
const body = frames[0].document.body
body.removeChild(body.appendChild(document.createElement("x-a")))
left`, `1`)
	p.Want(`const keys = []; for (const key in body) keys.push(key); [keys.includes("nodeType"), body.hasOwnProperty("nodeType")]`, `[true,false]`)
}

func TestListenersBelongToTheirOwnWindow(t *testing.T) {
	enginetest.Load(t, `<iframe></iframe>`).Want(`var seen = []
frames[0].onerror = message => { seen.push(message); return true }
document.onclick = new frames[0].Function("parent.seen.push(event.type, parent.event, Object.keys(event)); throw 1")
document.body.click()
seen.map(String)`, `["click","undefined","isTrusted","Uncaught 1"]`)
}
