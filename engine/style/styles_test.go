package style

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/markup"
	"github.com/hesod/hesod/internal/fuzzseed"
	"github.com/hesod/hesod/internal/weburl"
)

func parse(html string) (*dom.Document, *Styles) {
	doc := markup.ParseDocument("<!doctype html>"+html, weburl.MustParse("http://shop.test/dir/"), true)
	styles := Of(doc)
	styles.Scripting = true
	return doc, styles
}

func rulesOf(texts ...string) *Rules {
	rules := &Rules{}
	for i, text := range texts {
		rules.Replace(i, i, Rule{Text: text})
	}
	return rules
}

// visibilityPages are visible in their elements of class y, and not in those of class n.
var visibilityPages = []string{
	`<style>.n{display:none} p{display:block} .y{display:none} .y{display:block}</style><p class=n><b class=n></b><p class=y>`,
	`<style>.n{display:none!important} .y{display:none!important}</style><p class=n style=display:block><p class=y style="display:block!important">`,
	`<style>p{visibility:hidden} b{visibility:visible}</style><p class=n><i class=n><b class=y></b></i>`,
	`<style>.y,:nope{display:none} .y::before{display:none} .n{display:none;display:-moz-box}</style><p class=y><p class=n>`,
	`<style media=print>.y{display:none}</style><style type=text/less>.y{display:none}</style><p class=y>`,
	`<style>@media (min-width:1px){@supports selector(:has(a)){.n{display:none}}} @supports (no:1){.y{display:none}}</style><p class=y><p class=n>`,
	`<style>@layer a,b; @layer b{p{display:none}} @layer a{#n{display:block}} .y{display:block}</style><p id=n class=n><p class=y>`,
	`<style>@layer a{p{display:none!important}} p{display:block!important}</style><p class=n>`,
	`<style>@layer a{p{display:none} @layer b{.n{display:block}}}</style><style>.n{display:revert-layer}</style><p class=n>`,
	`<style>div{> p{display:none} .y&{display:block} b &{display:none} i{@media screen{display:none}}}</style><div class=y><p class=n></p><i class=n></i></div><p class=y>`,
	`<style>:root{--a:none;--b:var(--a);--c:var(--c)} .n{display:var(--c,var(--b))} .y{display:none;display:var(--no)}</style><p class=n><p class=y>`,
	`<style>.y{all:unset} .n{display:block;display:revert}</style><dialog class=y></dialog><dialog class=n></dialog>`,
	`<style>input,.y{display:block!important}</style><p hidden class=y></p><input type=hidden class=n><p hidden class=n>`,
	`<details><summary class=y></summary><summary class=n></summary><p class=n></details><details open><p class=y></details>`,
	`<p popover class=n></p><video class=y><p class=n></p></video><select><option class=y></select><svg><style>.n{display:none}</style></svg><b class=n>`,
	`<div class=n><template shadowrootmode=open><style>:host(div){display:none}</style></template></div>`,
	`<style>div{display:block}</style><div class=y><template shadowrootmode=open><style>:host{display:none}</style></template></div>`,
	`<style>u,div::part(x){display:none}</style><div><template shadowrootmode=open><style>::slotted(b),i{display:none}</style>
		<u class=y></u><p part=x class=n></p><slot></slot></template><b class=n></b><i class=y></i><p slot=no class=n></div>`,
}

func TestVisible(t *testing.T) {
	for _, html := range visibilityPages {
		doc, styles := parse(html)
		for el := range doc.Root.DeepElements() {
			if class := el.Attr("class"); class != "" && styles.Visible(el) != (class == "y") {
				t.Errorf("wrong about %s.%s in %s", el.Name, class, html)
			}
		}
	}
}

// values are what Chromium computes for the element "t".
var values = []struct{ html, property, want string }{
	{`<span id=t style="float:left">`, "display", "block"},
	{`<div style="display:grid"><span id=t style="display:inline-flex">`, "display", "flex"},
	{`<div hidden><span id=t>`, "display", "inline"},
	{`<pre><b id=t>`, "white-space", "pre"},
	{`<p style="color:Tomato"><b id=t style="border:1px solid">`, "border-top-color", "rgb(255, 99, 71)"},
	{`<p id=t style="background:url(data:,) #0008">`, "background-color", "rgba(0, 0, 0, 0.533)"},
	{`<p id=t>`, "background-color", "rgba(0, 0, 0, 0)"},
	{`<p style="opacity:.5"><b id=t>`, "opacity", "1"},
	{`<p style="opacity:.5"><b id=t style="opacity:inherit">`, "opacity", "0.5"},
	{`<h1><b id=t style="font-size:50%;padding:1em calc(1rem + 2px)">`, "padding", "16px 18px"},
	{`<p id=t style="transition:top 150ms,left .2s">`, "transition-duration", "0.15s, 0.2s"},
	{`<p id=t style="--w:3px;padding:0 var(--w)">`, "padding-left", "3px"},
	{`<p style="--A: 1 ;--b:var(--A) 2"><b id=t style="--A:3">`, "--b", "1 2"},
	{`<p id=t style="border-width:2px">`, "border-top-width", "0px"},
	{`<p id=t style="border:solid">`, "border-width", "3px"},
	{`<p id=t style="overflow:hidden auto">`, "overflow-y", "auto"},
	{`<strong><i id=t>`, "FONT-WEIGHT", "700"},
	{`<iframe id=t width=120px></iframe>`, "width", "120px"},
	{`<iframe id=t hidden width=50%></iframe>`, "width", "50%"},
	{`<iframe id=t hidden height=tall></iframe>`, "height", "auto"},
	{`<p id=t>`, "nope", ""},
}

func TestValue(t *testing.T) {
	for _, c := range values {
		doc, styles := parse(c.html)
		if got := styles.Value(doc.Root.ElementByID("t"), c.property); got != c.want {
			t.Errorf("%s of %s is %q, want %q", c.property, c.html, got, c.want)
		}
	}
}

func TestSheetsFollowChanges(t *testing.T) {
	doc, styles := parse(`<link id=link rel=stylesheet><style id=style></style><p id=p>`)
	link, style, p := doc.Root.ElementByID("link"), doc.Root.ElementByID("style"), doc.Root.ElementByID("p")
	order := func(n int) string { return fmt.Sprintf("p{order:%d}", n) }
	for i, step := range []struct {
		change func()
		want   string
	}{
		{func() { styles.SetLinked(link, order(1), doc.URL) }, "1"},
		{func() { style.SetTextContent(order(2)) }, "2"},
		{func() { styles.SetRules(style, rulesOf(order(9), order(3))) }, "3"},
		{func() { style.SetTextContent(order(4)) }, "4"},
		{func() { style.FirstChild.SetData(order(6)) }, "6"},
		{func() { style.SetAttr("type", "text/less") }, "1"},
		{func() { style.RemoveAttr("type") }, "6"},
		{func() { style.FirstChild.Remove() }, "1"},
		{func() { style.SetTextContent(order(4)) }, "4"},
		{func() { styles.SetDisabled(style, true) }, "1"},
		{func() { styles.SetDisabled(style, false) }, "4"},
		{func() { style.Remove() }, "1"},
		{func() { link.SetAttr("media", "print") }, "0"},
		{func() { p.Append(style) }, "4"},
		{func() { styles.SetAdopted(doc.Root, func() []*Rules { return []*Rules{rulesOf(order(5))} }) }, "5"},
		{func() { p.Remove() }, ""},
	} {
		if step.change(); styles.Value(p, "order") != step.want {
			t.Errorf("step %d gives %q, want %q", i, styles.Value(p, "order"), step.want)
		}
	}
}

func TestImports(t *testing.T) {
	doc, styles := parse(`<style id=style>@import "a/one.css"; @import "paper.css" print; p{top:3px} @import "late.css";</style><p id=p>`)
	files := map[string]string{
		"/dir/a/one.css": `@import url(two.css) layer(low); p{top:1px;left:1px}`,
		"/dir/a/two.css": `@import "one.css" layer; #p{left:2px;right:2px}`,
	}
	var asked []string
	styles.Fetch = func(url *weburl.URL, done func(string)) {
		asked = append(asked, url.Pathname())
		done(files[url.Pathname()])
	}
	p := doc.Root.ElementByID("p")
	if got := styles.Value(p, "inset"); got != "3px auto auto" || asked != nil {
		t.Errorf("before Imports, inset is %q and %q were fetched", got, asked)
	}
	styles.Imports(doc.Root.ElementByID("style"))
	if got := styles.Value(p, "inset"); got != "3px 2px auto 1px" || !slices.Equal(asked, []string{"/dir/a/one.css", "/dir/a/two.css"}) {
		t.Errorf("after Imports, inset is %q and %q were fetched", got, asked)
	}
}

func TestVariablesThatDoubleAreCutOff(t *testing.T) {
	declarations := "--v0:x;"
	for i := range 60 {
		declarations += fmt.Sprintf("--v%d:var(--v%d) var(--v%d);", i+1, i, i)
	}
	doc, styles := parse(`<body style="` + declarations + `">`)
	if small, huge := styles.Value(doc.Body(), "--v2"), styles.Value(doc.Body(), "--v60"); small != "x x x x" || huge != "" {
		t.Errorf("got %q and %.20q", small, huge)
	}
}

func TestOneQuestionStylesOnlyAncestors(t *testing.T) {
	doc, styles := parse(`<style>p{display:none}</style>` + strings.Repeat("<p></p>", 100))
	if styles.Rendered(doc.Body().LastChild) || len(styles.elements) != 3 || styles.elements[doc.Body()].cascade != nil {
		t.Errorf("styled %d elements, or more than their boxes", len(styles.elements))
	}
}

func FuzzSheet(f *testing.F) {
	for _, html := range visibilityPages {
		fuzzseed.Add(f, html)
	}
	for _, c := range values {
		fuzzseed.Add(f, c.html)
	}
	f.Fuzz(func(t *testing.T, html string) {
		doc, styles := parse(html)
		for el := range doc.Root.DeepElements() {
			for _, property := range []string{"padding", "border-top-color", "font-size", "transition-delay", "font", "--a"} {
				styles.Value(el, property)
			}
			if display := styles.Value(el, "display"); display == "" || display == "none" && styles.Rendered(el) {
				t.Errorf("%s has display %q, and Rendered is %v", el.Name, display, styles.Rendered(el))
			}
		}
	})
}

func BenchmarkVisibleAfterAMutation(b *testing.B) {
	doc, styles := parse("<style>" + strings.Repeat("main .row .off{display:none}", 1000) + "</style><main>" +
		strings.Repeat("<div class=row><b>a</b></div>", 5000) + "<div><button id=go>")
	for button := doc.Root.ElementByID("go"); b.Loop(); {
		button.SetAttr("class", "on")
		styles.Visible(button)
	}
}
