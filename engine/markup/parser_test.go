package markup

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/internal/fuzzseed"
)

func byID(doc *dom.Document, id string) *dom.Node { return doc.Root.ElementByID(id) }

// runWriters parses source, treating a script's text as the writes that it makes.
func runWriters(source string, writes map[string][]string) *dom.Document {
	doc := dom.NewDocument(nil)
	p := NewParser(doc, source, Options{Scripting: true})
	var run func(script *dom.Node)
	run = func(script *dom.Node) {
		p.EnterScript()
		for _, text := range writes[script.ChildText()] {
			p.Write(text)
			for nested := p.RunWritten(); nested != nil; nested = p.RunWritten() {
				run(nested)
			}
		}
		p.LeaveScript()
		script.Remove()
	}
	for script := p.Run(); script != nil; script = p.Run() {
		run(script)
	}
	return doc
}

func TestWrite(t *testing.T) {
	long := strings.Repeat("x", 1000)
	for _, c := range []struct {
		name, source string
		writes       map[string][]string
		want         string
	}{
		{"in order", "1<script>a</script>4", map[string][]string{"a": {"2", "3"}}, "1234"},
		{"a split tag", "1<script>a</script>", map[string][]string{"a": {"<i", " id=", "x>&am", "p;</i>"}}, `1<i id="x">&amp;</i>`},
		{"nested", "1<script>a</script>6", map[string][]string{"a": {"2<script>b</scr", "ipt>4", "5"}, "b": {"3"}}, "123456"},
		{"a tag that the source finishes", "1<script>a</script>" + long + "'>2", map[string][]string{"a": {"<i id='"}}, `1<i id="` + long + `">2</i>`},
		{"a comment over the source", "1<script>a</script><script>b</script>-->2", map[string][]string{"a": {"<!--", long, long}}, "1<!--" + long + long + "<script>b</script>-->2"},
		{"a split line ending", "1<script>a</script>", map[string][]string{"a": {"\r", "\n2"}}, "1\n2"},
	} {
		if got := InnerHTML(runWriters(c.source, c.writes).Body()); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestScriptSeesOnlyWhatPrecedesIt(t *testing.T) {
	doc := dom.NewDocument(nil)
	var created []string
	p := NewParser(doc, "<x-y><template><script></script></template><script>a</script><svg><script/></svg><p><script>cut off", Options{
		Created: func(el *dom.Node) {
			if el.Parent == nil {
				created = append(created, el.Name)
			}
		},
	})
	if script := p.Run(); script.ChildText() != "a" || script.NextSibling != nil || Inert(script) {
		t.Fatalf("first pause: %s", OuterHTML(doc.Root))
	}
	p.EnterScript()
	p.Write("<b>bold</b>tail<i")
	if p.RunWritten() != nil || !strings.HasSuffix(InnerHTML(doc.Body()), "<b>bold</b>tail</x-y>") {
		t.Errorf("after a write: %s", InnerHTML(doc.Body()))
	}
	p.Write(">")
	p.LeaveScript()
	if rest := p.Rest(); !strings.HasPrefix(rest, "<i><svg>") || !strings.HasSuffix(rest, "cut off") {
		t.Errorf("the rest is %q", rest)
	}
	if script := p.Run(); script.NS != dom.SVG || p.Done() {
		t.Errorf("second pause is at %s", OuterHTML(script))
	}
	if p.Run() != nil || !p.Done() {
		t.Error("a script that was cut off stopped the parser")
	}
	if last := slices.Collect(doc.Root.Elements()); !Inert(last[len(last)-1]) {
		t.Error("a script that was cut off may run")
	}
	if want := []string{"x-y", "script", "script", "script"}; !slices.Equal(created, want) {
		t.Errorf("created %v, want %v", created, want)
	}
}

func TestWatchersAndIndexesFollowTheParser(t *testing.T) {
	doc := dom.NewDocument(nil)
	byID(doc, "starts the index")
	var connected []string
	added := 0
	p := NewParser(doc, `<base href="http://b.test/"><p id=a>text<!--c--><template><i></i></template>`, Options{})
	doc.Watch(&dom.Watcher{
		ChildrenChanged: func(c dom.ChildChange) { added += len(c.Added) },
		Connected:       func(n *dom.Node) { connected = append(connected, n.Name) },
	})
	p.Run()
	if got := strings.Join(connected, " "); got != "html head base body p template" || added != 8 {
		t.Errorf("connected %q and added %d", got, added)
	}
	if n := byID(doc, "a"); n == nil || !n.FirstChild.Connected() || doc.BaseURL().String() != "http://b.test/" {
		t.Error("the id, the text or the base is unknown to the document")
	}
}

func TestElementsOwnTheirAttributes(t *testing.T) {
	doc := dom.NewDocument(nil)
	p := NewParser(doc, "<p id=a><b id=b><script></script><p>x"+strings.Repeat(" ", 200), Options{})
	p.Run()
	byID(doc, "a").SetAttr("added", "")
	byID(doc, "b").SetAttr("id", "changed")
	p.Run()
	want := `<p id="a" added=""><b id="changed"><script></script></b></p><p><b id="b">x`
	if got := InnerHTML(doc.Body()); !strings.HasPrefix(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestDeepNestingIsFlattened(t *testing.T) {
	doc := ParseDocument(strings.Repeat("<div>", 50_000)+"<p id=last>", nil, true)
	depth := 0
	for n := byID(doc, "last"); n.IsElement(); n = n.Parent {
		depth++
	}
	if depth != maxDepth+1 {
		t.Errorf("the depth is %d", depth)
	}
}

func TestModes(t *testing.T) {
	for doctype, want := range map[string]dom.Mode{
		"":                        dom.Quirks,
		"<!doctype HTML>":         dom.NoQuirks,
		"<!doctype html garbage>": dom.Quirks,
		`<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">`:             dom.Quirks,
		`<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN" "loose.dtd">`: dom.LimitedQuirks,
		`<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "strict.dtd">`:      dom.NoQuirks,
	} {
		if got := ParseDocument(doctype+"<p>", nil, true).Mode; got != want {
			t.Errorf("%s: mode %d, want %d", doctype, got, want)
		}
	}
}

func TestDeclarativeShadowRoot(t *testing.T) {
	const source = `<div id=host><template shadowrootmode=closed shadowrootclonable><b>in</b></template><template shadowrootmode=open></template>out</div>`
	doc := ParseDocument(source, nil, true)
	host := byID(doc, "host")
	if s := host.Shadow(); s == nil || !s.Closed || !s.Clonable || InnerHTML(s.Root) != "<b>in</b>" {
		t.Fatalf("the shadow is %+v", s)
	}
	if got := InnerHTML(host); got != `<template shadowrootmode="open"></template>out` {
		t.Errorf("the light tree is %s", got)
	}
	if ParseFragment(doc.Body(), source).FirstChild.Shadow() != nil {
		t.Error("innerHTML made a shadow root")
	}
}

func TestFormOwner(t *testing.T) {
	doc := ParseDocument("<table><form id=f><tr><td><input id=a><input id=b form=x></form></table><form><input id=c></form><input id=d>", nil, true)
	for id, want := range map[string]*dom.Node{"a": byID(doc, "f"), "b": nil, "c": nil, "d": nil} {
		if got := FormOwner(byID(doc, id)); got != want {
			t.Errorf("#%s has the wrong owner", id)
		}
	}
	a := byID(doc, "a")
	if a.Remove(); FormOwner(a) != nil {
		t.Error("a removed control keeps its form")
	}
}

func TestFragmentsRoundTrip(t *testing.T) {
	doc := ParseDocument("", nil, true)
	const source = `<a title="&quot;&lt;&amp;&nbsp;">&lt;é&nbsp;</a><br><!--c--><style>a>b{}</style><svg viewBox="0"><a xlink:href="#"></a></svg>` +
		`<template><table><form></form></table></template><template><td>x</td></template><script>1<2</script>`
	fragment := ParseFragment(doc.Body(), source)
	if got := InnerHTML(fragment); got != source {
		t.Errorf("got %s", got)
	}
	if fragment.Doc != doc || !Inert(fragment.LastChild) {
		t.Error("the fragment is of another document, or its script may run")
	}
}

var soupTokens = strings.Fields(`<a> </a> <b> </b> <nobr> <p> </p> <div> </div> <li> <dd> <h1> </h2> <table> </table> <tr> </tr> <td> </td>
	<tbody> <caption> <col> <select> </select> <option> <hr> <input> <form> </form> <button> <template> </template> <svg> </svg> <math> <mi>
	<desc> <![CDATA[ ]]> <script> </script> <script></script> <script></script> <title> </title> <textarea> </textarea> <pre> <object> </object>
	<frameset> </frameset> <head> </head> <body> </body> <html> </html> <noscript> </br> <!-- --> <!doctype < > " = / &amp &#x4 ; x é`)

func soup(random *rand.Rand) string {
	var out strings.Builder
	for range random.IntN(30) {
		out.WriteString(soupTokens[random.IntN(len(soupTokens))])
		out.WriteString([]string{"", "", "", "", "", " ", "\r", "\n", "\x00"}[random.IntN(9)])
	}
	return out.String()
}

func checkSplits(t *testing.T, source string, random *rand.Rand) {
	var pieces []string
	for rest := []rune(source); len(rest) > 0; {
		n := 1 + random.IntN(min(len(rest), 12))
		pieces, rest = append(pieces, string(rest[:n])), rest[n:]
	}
	if got, want := dump(parseWritten(pieces, true).Root), dump(ParseDocument(source, nil, true).Root); got != want {
		t.Fatalf("%q gives\n%swant\n%s", pieces, got, want)
	}
}

func checkFragments(t *testing.T, source string) {
	for _, context := range []string{"div", "html", "head", "table", "tr", "td", "colgroup", "select", "template", "frameset", "script", "svg svg", "math mi"} {
		checkLinks(t, ParseFragment(contextElement(context), source), source)
	}
}

func checkLinks(t *testing.T, root *dom.Node, source string) {
	for n := range root.Descendants() {
		if n.Doc != root.Doc || n.Connected() != root.Connected() || n.NextSibling == nil && n.Parent.LastChild != n ||
			n.NextSibling != nil && n.NextSibling.PrevSibling != n {
			t.Fatalf("%q: the tree is broken at %s", source, OuterHTML(n))
		}
	}
}

// checkMeddling moves nodes about at each script, as a script may.
func checkMeddling(t *testing.T, source string, random *rand.Rand) {
	doc := dom.NewDocument(nil)
	p := NewParser(doc, source, Options{Scripting: true})
	for p.Run() != nil {
		nodes := slices.AppendSeq([]*dom.Node{doc.Root, dom.NewDocument(nil).Root}, doc.Root.Elements())
		for range 4 {
			n := nodes[random.IntN(len(nodes))]
			n.Remove()
			_ = nodes[random.IntN(len(nodes))].InsertBefore(n, nil) // an impossible move leaves it detached
		}
	}
	if checkLinks(t, doc.Root, source); !p.Done() {
		t.Fatalf("%q was not finished", source)
	}
}

func TestTagSoup(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		source := soup(random)
		checkSplits(t, source, random)
		checkMeddling(t, source, random)
		checkFragments(t, source)
	}
}

func FuzzParse(f *testing.F) {
	for seed := range uint64(20) {
		fuzzseed.Add(f, soup(rand.New(rand.NewPCG(seed, 0))), seed)
	}
	f.Fuzz(func(t *testing.T, source string, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		if utf8.ValidString(source) {
			checkSplits(t, source, random)
		}
		checkMeddling(t, source, random)
		checkFragments(t, source)
	})
}

func TestNoscriptFollowsScripting(t *testing.T) {
	for _, scripting := range []bool{false, true} {
		noscript := ParseDocument("<body><noscript><p>x</p></noscript>", nil, scripting).Body().FirstChild
		if noscript.FirstChild.Is(atom.P) == scripting {
			t.Errorf("scripting %v: %s", scripting, dump(noscript))
		}
	}
}
