package domapi_test

import (
	"slices"
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
)

const fixture = `<!doctype html><div id=box class="a b"><p id=one>one</p><p id=two name=second>two</p></div>
<script>const log = [], thrown = f => { try { f() } catch (e) { return e.name } }</script>`

// check runs each script as an async function's body in a page of its own, and compares its result as JSON.
func check(t *testing.T, cases ...string) {
	t.Helper()
	for pair := range slices.Chunk(cases, 2) {
		enginetest.Load(t, fixture).Want("(async () => {"+pair[0]+"})()", pair[1])
	}
}

func TestNodes(t *testing.T) {
	check(t,
		`return [document, document.doctype, box, one.firstChild, new Comment, new DocumentFragment].map(n => n.nodeName + n.nodeType)`,
		`["#document9","html10","DIV1","#text3","#comment8","#document-fragment11"]`,
		`return ["b", "x-y", "nope"].map(t => document.createElement(t).constructor.name)`,
		`["HTMLElement","HTMLElement","HTMLUnknownElement"]`,
		`one.before("a", two); one.replaceWith(1, null); box.prepend("z"); return [box.textContent, box.childNodes.length]`,
		`["zatwo1null",5]`,
		`return [() => one.append(box), () => one.removeChild(two), () => one.appendChild({}), () => document.createElement("a b"),
			() => box.querySelector("["), () => one.firstChild.splitText(9), () => box.insertAdjacentText("in", "")].map(thrown)`,
		`["HierarchyRequestError","NotFoundError","TypeError","InvalidCharacterError","SyntaxError","IndexSizeError","SyntaxError"]`,
		`try { one.append(box) } catch (e) { return [e instanceof DOMException, e instanceof Error, e.code, String(new DOMException("m", "N"))] }`,
		`[true,true,3,"N: m"]`,
		`one.outerHTML = "<b>1</b>"; two.insertAdjacentHTML("afterend", "<i>3"); two.innerHTML = null; return box.innerHTML`,
		`"<b>1</b><p id=\"two\" name=\"second\"></p><i>3</i>"`,
		`const d = document.implementation.createHTMLDocument("t"), copy = d.importNode(box, true)
		return [d.documentElement.outerHTML, copy.ownerDocument === d, copy.isEqualNode(box), d.adoptNode(one).isConnected]`,
		`["<html><head><title>t</title></head><body></body></html>",true,true,false]`,
		`window.remove = () => log.push("global"); one.setAttribute("onclick", "remove()"); one.dispatchEvent(new Event("click")); return log`,
		`["global"]`,
	)
}

func TestAttributes(t *testing.T) {
	check(t,
		`one.setAttribute("DATA-X", 1); one.setAttributeNS("urn:n", "n:Y", 2)
		return [one.getAttributeNames(), one.getAttributeNS("urn:n", "Y"), one.attributes["data-x"].value, one.attributes[2].prefix]`,
		`[["id","data-x","n:Y"],"2","1","n"]`,
		`return [box.toggleAttribute("class", true), box.className, box.toggleAttribute("class"), box.getAttribute("class")]`,
		`[true,"a b",false,null]`,
		`const l = box.classList; l.add("c", "a"); l.replace("b", "c"); return [l.toggle("a"), l.toggle("d", 0), [...l], l === box.classList, thrown(() => l.add(""))]`,
		`[false,false,["c"],true,"SyntaxError"]`,
		`one.ariaLabel = "x"; return [one.getAttribute("aria-label"), one.role]`,
		`["x",null]`,
	)
}

func TestCollections(t *testing.T) {
	check(t,
		`const lists = [box.children, box.childNodes, document.getElementsByTagName("P"), box.querySelectorAll("p")]
		one.remove(); return lists.map(l => l.length)`,
		`[1,1,1,2]`,
		`const c = box.children; return [c.second === two, c.namedItem("one") === one, c[2], c.item(2), Object.getOwnPropertyNames(c)]`,
		`[true,true,null,null,["0","1","one","two","second"]]`,
		`const c = document.getElementsByClassName("b a"); one.className = "a b"; return Array.from(c, e => e.id)`,
		`["box","one"]`,
	)
}

func TestEvents(t *testing.T) {
	check(t,
		`for (const t of [window, box, one]) for (const capture of [true, false]) t.addEventListener("x", e => log.push(e.eventPhase), {capture})
		one.dispatchEvent(new Event("x", {bubbles: true})); return log`,
		`[1,1,2,2,3,3]`,
		`const t = new (class extends EventTarget {}), c = new AbortController, e = new CustomEvent("x", {detail: 7})
		t.addEventListener("x", {handleEvent(e) { log.push(e.detail, window.event === e) }}, {once: true})
		t.addEventListener("x", () => log.push("until aborted"), {signal: c.signal})
		t.dispatchEvent(e); c.abort(); t.dispatchEvent(e); return [log, c.signal.reason.name]`,
		`[[7,true,"until aborted"],"AbortError"]`,
		`onerror = m => { log.push(m) }; one.addEventListener("x", () => { throw "boom" }); one.addEventListener("x", () => log.push("next"))
		one.dispatchEvent(new Event("x")); return log`,
		`["Uncaught boom","next"]`,
		`const e = new PointerEvent("x", {clientX: 3, ctrlKey: 1, modifierCapsLock: true, relatedTarget: two, view: window, button: 2})
		return [e.pageX, e.getModifierState("Control"), e.getModifierState("CapsLock"), e.relatedTarget.id, e.view === window, e.which, e.width, e.isTrusted]`,
		`[3,true,true,"two",true,3,1,false]`,
		`const e = document.createEvent("MouseEvents"), early = thrown(() => one.dispatchEvent(e))
		e.initMouseEvent("x", true, true, window, 2, 0, 0, 5); return [early, e.type, e.bubbles, e.detail, e.clientX]`,
		`["InvalidStateError","x",true,2,5]`,
		`const s = AbortSignal.any([AbortSignal.timeout(50)]); await new Promise(r => s.onabort = r); return thrown(() => s.throwIfAborted())`,
		`"TimeoutError"`,
	)
}

func TestMutationObserver(t *testing.T) {
	check(t,
		`new MutationObserver(records => log.push(records.map(r => [r.type, r.oldValue, r.removedNodes.length]))).observe(box,
			{subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true})
		box.className = ""; one.firstChild.data = ""; box.textContent = ""; log.push("sync"); await 0; return log`,
		`["sync",[["attributes","a b",0],["characterData","one",0],["childList",null,2]]]`,
		`const o = new MutationObserver(() => {}); return [{}, {attributes: false, attributeFilter: []}].map(x => thrown(() => o.observe(box, x)))`,
		`["TypeError","TypeError"]`,
		`const root = box.attachShadow({mode: "closed"}); root.innerHTML = "<slot></slot>"; root.onslotchange = e => log.push(e.target.tagName)
		await 0; one.remove(); two.id = ""; await 0; return [log, box.shadowRoot, box.firstChild.assignedSlot]`,
		`[["SLOT","SLOT"],null,null]`,
	)
	enginetest.Load(t, `<script>batches = []; new MutationObserver(r => batches.push(r.length)).observe(document, {childList: true, subtree: true})</script><p><p><p>`).
		Want(`batches`, `[4]`)
}

func TestRangesAndTraversal(t *testing.T) {
	check(t,
		`const s = getSelection(); s.setBaseAndExtent(two.firstChild, 1, one.firstChild, 1); const text = String(s)
		s.deleteFromDocument(); return [text, box.textContent, s.type, s.anchorOffset]`,
		`["net","owo","Caret",1]`,
		`box.append(new Range().createContextualFragment("<script>log.push(1)<\/script>")); box.innerHTML = "<script>log.push(2)<\/script>"; return log`,
		`[1]`,
		`const w = document.createTreeWalker(box, NodeFilter.SHOW_TEXT, {acceptNode: n => n.data == "two"}), i = document.createNodeIterator(box, 1)
		i.nextNode(); i.nextNode().remove(); return [w.nextNode().data, i.nextNode().id]`,
		`["two","two"]`,
	)
}

func TestParsingAndSerializing(t *testing.T) {
	check(t,
		`const parse = (s, type) => new DOMParser().parseFromString(s, type), xml = parse("<A xmlns='urn:a'><b/></A>", "text/xml")
		xml.documentElement.innerHTML += "<c/>"
		return [new XMLSerializer().serializeToString(xml), parse("<a>", "text/xml").documentElement.tagName, parse("<p>x", "text/html").compatMode]`,
		`["<A xmlns=\"urn:a\"><b/><c/></A>","parsererror","BackCompat"]`,
	)
}

func TestXPath(t *testing.T) {
	check(t,
		`const found = new XPathEvaluator().createExpression("p").evaluate(box), first = found.iterateNext(); first.remove()
		return [first.id, thrown(() => found.iterateNext()), document.evaluate("count(//h:p)", document, () => box.namespaceURI).numberValue,
			document.evaluate("p", box, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue.id, thrown(() => found.stringValue)]`,
		`["one","InvalidStateError",1,"two","TypeError"]`,
	)
}
