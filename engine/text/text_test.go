package text

import (
	"cmp"
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/markup"
	"github.com/hesod/hesod/engine/style"
	"github.com/hesod/hesod/internal/fuzzseed"
)

func parse(html string) *dom.Document {
	doc := markup.ParseDocument(html, nil, true)
	style.Of(doc).Scripting = true
	return doc
}

// innerTexts pairs a body with the innerText that Chromium gives its element "t", or else the body.
var innerTexts = []struct{ body, want string }{
	{`a <select> <option> x  y </option><optgroup label=g><option label=l>z</option><option hidden>h</option></optgroup></select> b`, "a \nx y\nz\nh\n b"},
	{`a <select multiple><option>x<option hidden>h<option>y</select> b`, "a \nx\nh\ny\n b"},
	{`a <select></select> b`, "a  b"},
	{`a <input> b <img> c <textarea>t</textarea> d`, "a  b  c  d"},
	{`a <button> b </button> c`, "a b c"},
	{`a <span style="display:inline-block"> b </span> c`, "a b c"},
	{`a <span style="float:left"> b </span> c`, "a \nb\nc"},
	{`a<span style="position:absolute">b</span> c`, "a\nb\n c"},
	{`<span style="position:absolute">b</span> c`, "b\nc"},
	{`a <span style="position:absolute">b</span>`, "a\nb"},
	{`a <br> b<br>`, "a\nb\n"},
	{`<div style="display:flex">a <span>b</span> c<br>d</div>`, "a\nb\nc\nd"},
	{`<p style="display:inline">a</p>b`, "a\n\nb"},
	{`a<p style="visibility:hidden">b</p>c`, "ac"},
	{`a <span style="visibility:hidden">b </span> c`, "a c"},
	{`a<br style="visibility:hidden">b`, "ab"},
	{`<details><summary>s</summary>x<p>y</details>z`, "s\nz"},
	{`<details>x</details>z`, "z"},
	{`a<details open>x<summary>s</summary>y</details>z`, "a\nx\ns\ny\nz"},
	{`a <svg><title>t</title><text> x  <tspan>y</tspan></text>raw<g><text>z</text></g><defs><text>d</text></defs><foreignObject>f</foreignObject></svg> b`, "a \nx y\nz\nd\nf\n b"},
	{`a <math><mi>x</mi><mo>+</mo><mi>sin</mi>raw<semantics><mn>1</mn><annotation>n</annotation></semantics></math> b`, "a \n𝑥\n+\nsin\n1\n b"},
	{`a <video>v</video> <canvas>c</canvas> <audio>u</audio> <object>o</object> <meter>m</meter> <iframe>i</iframe> b`, "a   o   b"},
	{`<table><tr><td>a<td><p>b</p><td hidden>c<tr><td><td> d <tr></table>e`, "a\t\n\nb\n\n\n\td\n\ne"},
	{`a<span style="display:table-cell">b</span> <span style="display:table-cell">c</span>d`, "ab\tcd"},
	{`a<div style="display:table-row">b</div><div style="display:table-row">c</div>d`, "ab\ncd"},
	{`a <span style="display:inline-table">b</span> c`, "a b c"},
	{"<p style=\"white-space:pre-line\">a  \n  b  c</p>", "a\nb c"},
	{"<pre>a \n b </pre>", "a \n b "},
	{`a <span style="white-space:pre"> b </span> c`, "a  b  c"},
	{`<p style="text-transform:capitalize">ab c<b>d</b> o'neil x-ray (éa) 1st a.b a_b</p><p style="text-transform:uppercase">straße <button>b</button>`, "Ab Cd O'neil X-Ray (Éa) 1st A.B A_b\n\nSTRASSE b"},
	{`a <q> b </q> c`, "a  b  c"},
	{`a <ruby>b<rp>(</rp><rt>c</rt></ruby> d`, "a bc d"},
	{`a<div hidden=until-found>b</div>c`, "ac"},
	{`a<div style="content-visibility:hidden">b</div>c`, "ac"},
	{"中\n文 a\u200b\nb", "中 文 a\u200bb"},
	{`a <wbr> b`, "a b"},
	{`<ul><li> a <li style="list-style:inside"> b</ul>`, "a\nb"},
	{`a<fieldset>b<legend>l</legend></fieldset>`, "a\nb\nl"},
	{`a <span style="display:contents"> b </span> c<p style="display:contents">d</p>e`, "a b cde"},
	{`<div id=t><template shadowrootmode=open>s <slot name=b></slot> <slot></slot></template>x<b slot=b>y</b><i slot=no>n</i></div>`, "xy"},
	{`a <span id=t> b </span> c`, "b "},
	{`a<span id=t> b </span>c`, " b "},
	{`a<hr>b<marquee> m </marquee>c`, "a\nbmc"},
	{`<table><thead><tr><td>h<tfoot><tr><td>f<tbody><tr><td>b</table>`, "h\nf\nb"},
	{`a<option>o</option>b`, "a\no\nb"},
	{`<table><tr><td style="visibility:hidden">a<td>b<tr style="visibility:hidden"><td>c<tr><td>d</table>`, "b\nd"},
	{`<div><br></div><div>a</div>`, "\n\na"},
	{`a <span style="float:left">f</span><br>b`, "a\nf\n\nb"},
	{"<pre>a\n<span style=\"white-space:normal\"> b </span>\nc</pre>", "a\nb \nc"},
	{`a <img alt="x"> b<img alt=y src=data:,> c`, "a  b c"},
	{`<p style="-webkit-text-security:disc">abc</p>`, "•••"},
	{`a <span style="visibility:hidden"><img></span> b`, "a  b"},
	{`a<div style="display:flex"><br></div><select style="display:block"><option>x</select>b`, "a\n\n\nx\nb"},
	{`<span>a<div>b</div>c</span>`, "a\nb\nc"},
	{`<table><tr><td>a<td style="display:block">b<td>c</table>`, "a\t\nb\nc"},
	{`<pre><table> <tr> <td>a</td> <td>b</td> </tr> </table></pre>`, "a\tb"},
	{`a<noscript>n</noscript><dialog>d</dialog><dialog open>o</dialog><div popover>p</div><template>t</template>`, "a\no"},
	{`<p lang=tr style="text-transform:uppercase">iı</p>`, "İI"},
	{`a <i><b id=t> b </b></i><br>c`, "b"},
	{`<div id=t hidden> a <br> b</div>`, " a  b"},
	{`<table><caption>c</caption><tr><td>a<table><tr><td>x<td>y</table><td>b</table>`, "c\na\nx\ty\n\tb"},
}

func TestInner(t *testing.T) {
	for _, c := range innerTexts {
		doc := parse("<!doctype html><body>" + c.body)
		if got := Inner(cmp.Or(doc.Root.ElementByID("t"), doc.Body())); got != c.want {
			t.Errorf("%s\n got %q\nwant %q", c.body, got, c.want)
		}
	}
}

func TestVisibleFollowsTheFlatTree(t *testing.T) {
	doc := parse(`<style>i { display: none }</style><div><template shadowrootmode=closed><style>u { display: none }</style>
		<i>shadow</i> <u>no</u> <slot name=b></slot> <slot></slot> <slot name=c>fallback</slot></template>
		light<i>no</i> <u slot=b>named</u><b slot=missing>no</b></div>`)
	if got, want := Visible(doc), "shadow named light fallback"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestVisibleFollowsChanges(t *testing.T) {
	doc := parse(`<link id=link rel=stylesheet><style>a:focus { display: none }</style><a id=a>a</a> <b>b</b> <i id=i>c</i>`)
	byID := doc.Root.ElementByID
	for _, step := range []struct {
		change func()
		want   string
	}{
		{func() {}, "a b c"},
		{func() { byID("i").SetTextContent("d") }, "a b d"},
		{func() { doc.Focused = byID("a") }, "b d"},
		{func() { style.Of(doc).SetLinked(byID("link"), "b { display: none }", nil) }, "d"},
		{func() { doc.Body().SetAttr("hidden", "") }, ""},
	} {
		if step.change(); Visible(doc) != step.want {
			t.Errorf("got %q, want %q", Visible(doc), step.want)
		}
	}
}

func TestCollapse(t *testing.T) {
	for _, s := range []string{"a b", " a b", "a b ", "a  b", "a\u00a0b", "a\nb"} {
		if got := Collapse(s); got != "a b" {
			t.Errorf("%q gave %q", s, got)
		}
	}
	if got := Collapse(" a\n\n b\tc\u00a0d "); got != "a b c d" {
		t.Errorf("got %q", got)
	}
}

func FuzzInner(f *testing.F) {
	for _, c := range innerTexts {
		fuzzseed.Add(f, c.body)
	}
	f.Fuzz(func(t *testing.T, html string) {
		doc := parse(html)
		for el := range doc.Root.DeepElements() {
			inner := Inner(el)
			if style.Of(doc).Rendered(el) && !strings.Contains(strings.ToLower(html), "shadowroot") && inner != Shown(el) {
				t.Errorf("without shadow trees, Inner is %q but Shown is %q", inner, Shown(el))
			}
		}
	})
}
