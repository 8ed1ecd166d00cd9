package cssapi_test

import (
	"io"
	"net/http"
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
)

func TestInlineStyleFollowsItsAttribute(t *testing.T) {
	p := enginetest.Load(t, `<p id=p style="color: red">`)
	p.Want(`p.style.fontSize = "2em"; p.style.setProperty("--x", "1", "important"); p.style.color = null; p.getAttribute("style")`,
		`"font-size: 2em; --x: 1 !important;"`)
	p.Want(`p.setAttribute("style", "float: left"); [p.style.cssFloat, p.style["font-size"], [...p.style]]`, `["left","",["float"]]`)
	p.Want(`p.style = "display: none"; p.style.display = "nonsense"; [p.style.display, "transition" in p.style, "nonsense" in p.style]`, `["none",true,false]`)
}

func TestComputedStyleIsLiveAndReadOnly(t *testing.T) {
	p := enginetest.Load(t, `<style>.on { color: red }</style><p id=p>`)
	p.Want(`const computed = getComputedStyle(p); p.className = "on"; [computed.color, computed.getPropertyValue("display")]`, `["rgb(255, 0, 0)","block"]`)
	p.Want(`try { computed.color = "blue" } catch (e) { e.name }`, `"NoModificationAllowedError"`)
}

func TestEditedRulesReachTheCascade(t *testing.T) {
	p := enginetest.Load(t, `<style id=s>@media screen { p { display: flex } }</style><p id=p>
		<script>var sheet = s.sheet, after = edit => (edit(), getComputedStyle(p).display)</script>`)
	p.Want(`[
		() => sheet.cssRules[0].cssRules[0].style.display = "grid",
		() => sheet.insertRule("p{display:none}", 1),
		() => sheet.cssRules[1].selectorText = "b",
		() => sheet.cssRules[0].media.mediaText = "print",
		() => sheet.addRule("p", "display: table"),
		() => sheet.deleteRule(2),
	].map(after)`, `["grid","none","grid","block","table","block"]`)
	p.Want(`[...document.styleSheets[0].cssRules].map(r => r.cssText)`, `["@media print {\n  p { display: grid; }\n}","b { display: none; }"]`)
	p.Want(`[["p{}", 9], ["nonsense"]].map(args => { try { sheet.insertRule(...args) } catch (e) { return e.name } })`, `["IndexSizeError","SyntaxError"]`)
	p.Want(`s.textContent = "i {}"; [s.sheet === sheet, s.sheet.cssRules.length]`, `[false,1]`)
}

func TestARuleThatIsCutShortSwallowsNoOther(t *testing.T) {
	enginetest.Load(t, `<style id=s>@media all {} b { top: calc(1px</style><p id=p></p><b id=b></b>`).Want(`const seen = new Set; let order = 0
		for (const holder of [s.sheet.cssRules[0], s.sheet])
			for (const cut of ["", "color: rgb(1, 2, 3", "content: 'a", "content: 'a\\", "/* a", "background: url(a", "a\\", "b { top: calc((1px }"]) {
				holder.insertRule("i {" + cut, holder.cssRules.length)
				holder.insertRule("p { order: " + ++order + " }", holder.cssRules.length)
				seen.add(getComputedStyle(p).order - order)
			}
		s.sheet.insertRule("b { color: rgb(1, 2, 3", 0);
		[[...seen], getComputedStyle(b).color]`, `[[0],"rgb(1, 2, 3)"]`)
}

func TestAdoptedSheets(t *testing.T) {
	enginetest.Load(t, `<p id=p>`).Want(`const sheet = new CSSStyleSheet; sheet.replaceSync("p { display: none }");
	[
		() => document.adoptedStyleSheets.push(sheet),
		() => sheet.replace("p { display: flex }"),
		() => sheet.disabled = true,
		() => sheet.disabled = false,
		() => document.adoptedStyleSheets.pop(),
		() => document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet],
	].map(edit => (edit(), getComputedStyle(p).display))`, `["none","flex","block","flex","block","flex"]`)
}

func TestAnotherOriginsRulesAreNotReadable(t *testing.T) {
	p := enginetest.Serve(t, `<link rel=stylesheet href=/a><link rel=stylesheet href=http://localhost:8080/a>`,
		http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/css")
			_, _ = io.WriteString(w, "p {}")
		}))
	p.Want(`[...document.styleSheets].map(sheet => { try { return sheet.cssRules.length } catch (e) { return e.name } })`, `[1,"SecurityError"]`)
}

func TestQueries(t *testing.T) {
	p := enginetest.Load(t, ``)
	p.Want(`[matchMedia("(min-width: 1000px)").matches, matchMedia("print").matches, CSS.supports("display", "grid"), CSS.supports("(display: x)")]`,
		`[true,false,true,false]`)
	p.Want(`["1a", "-", "a.b c", "-2é"].map(s => CSS.escape(s))`, `["\\31 a","\\-","a\\.b\\ c","-\\32 é"]`)
}

func TestNamespacesInSelectors(t *testing.T) {
	enginetest.Load(t, `<style>@namespace url(http://www.w3.org/1999/xhtml); @namespace s "http://www.w3.org/2000/svg";
@namespace x url(http://www.w3.org/1999/xlink); a { top: 1px } s|a { left: 2px } *|*[x|href] { right: 3px }</style><a></a><svg><a xlink:href=b></a></svg>`).Want(
		`[...document.querySelectorAll("a")].map(a => getComputedStyle(a).inset)`, `["1px auto auto","auto 3px auto 2px"]`)
}

// Either loop would make billions of steps if each turn passed over what the others made.
func TestLoopsOverSheetsEnd(t *testing.T) {
	p := enginetest.Load(t, `<p id=p class=a49999></p><div id=box></div>`)
	p.Want(`const sheet = new CSSStyleSheet; document.adoptedStyleSheets = [sheet]
		for (let i = 0; i < 50000; i++) sheet.insertRule(".a" + i + " { order: " + i + " }", i)
		getComputedStyle(p).order`, `"49999"`)
	p.Want(`box.innerHTML = "<style>a {}</style>".repeat(50000); const listed = [...document.styleSheets].length
		box.lastChild.remove(); [listed, document.styleSheets.length]`, `[50000,49999]`)
}

func TestEditsInsideLargeRulesMeanWhatTheirTextDoes(t *testing.T) {
	enginetest.Load(t, `<div id=edited></div><div id=plain></div>`).Want(`let seed = 1
		const random = n => (seed = seed * 16807 % 2147483647) % n, pick = list => list[random(list.length)]
		const [root, other] = [edited, plain].map(host => host.attachShadow({mode: "open"}))
		root.innerHTML = other.innerHTML = "<style></style><p class=c0></p><p class=c1></p><p class=c2></p>"
		const rule = () => ".c" + random(40) + "{order:" + random(1000) + pick(["", "", "!important"]) + "}"
		const many = () => Array.from({length: 126}, rule).join("")
		root.firstChild.textContent = "@media all{" + many() + "@supports (order:1){" + many() + "}} @layer a{" + many() + "} @layer{" + many() + "}"
		const sheet = root.firstChild.sheet, [media, named, unnamed] = sheet.cssRules, supports = media.cssRules[126]
		const orders = tree => [...tree.querySelectorAll("p")].map(p => getComputedStyle(p).order).join()
		const wrong = [], seen = new Set
		for (let step = 0; step < 300; step++) {
			const holder = pick([sheet, media, supports, named, unnamed]), at = random(holder.cssRules.length), there = holder.cssRules[at]
			if (step % 20 == 19) media.media.mediaText = pick(["all", "print"])
			else if (there.type != 1 || random(4)) holder.insertRule(rule().replace(/\d+/, random(3)), at)
			else if (random(2)) holder.deleteRule(at)
			else there.selectorText = ".c" + random(3)
			if (step % 3) continue
			other.firstChild.textContent = [...sheet.cssRules].map(r => r.cssText).join("")
			seen.add(orders(root))
			if (orders(root) != orders(other)) wrong.push(step)
		}
		[wrong, seen.size > 5]`, `[[],true]`)
}

func TestAdoptedSheetsAreHeardAfterOthersHaveComeAndGone(t *testing.T) {
	enginetest.Load(t, `<p id=p>`).Want(`const kept = new CSSStyleSheet, back = new CSSStyleSheet, order = () => getComputedStyle(p).order
		document.adoptedStyleSheets = [kept, back]
		for (let i = 0; i < 50; i++) document.adoptedStyleSheets = [kept, new CSSStyleSheet]
		const seen = [order()]
		kept.replaceSync("p { order: 1 }"); seen.push(order())
		document.adoptedStyleSheets.push(back); seen.push(order())
		back.replaceSync("p { order: 2 }"); [...seen, order()]`, `["0","1","1","2"]`)
}
