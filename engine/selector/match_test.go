package selector

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/markup"
	"github.com/hesod/hesod/internal/fuzzseed"
	"github.com/hesod/hesod/internal/weburl"
)

func parse(html string) *dom.Document {
	return markup.ParseDocument(html, weburl.MustParse("http://shop.test/#li2"), true)
}

func mustParse(t testing.TB, text string) *List {
	t.Helper()
	list, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func ids(elements []*dom.Node) string {
	var names []string
	for _, el := range elements {
		if id := el.Attr("id"); id != "" {
			names = append(names, id)
		}
	}
	return strings.Join(names, " ")
}

const page = `<!doctype html><html id=root lang=en-GB><ul id=ul>
<li id=li1 class="a b:c" title="x y"><a id=link href=x></a><li id=li2 lang=fr dir=rtl>t<li id=li3 class="a B" data-v=Ab-c></ul>
<form id=form><fieldset id=set disabled><input id=off></fieldset><input id=box type=CheckBox checked>
<input id=name required placeholder=p><input id=age type=number min=5 value=1>
<select id=select><option id=option></select></form>
<details id=details open></details><x-a id=custom></x-a><svg id=svg viewBox="0 0 1 1"><clipPath id=clip /></svg>
<div id=host><template shadowrootmode=open><p id=inner><b id=bold></b></p></template><p id=light></div>
<div id=locked><template shadowrootmode=closed><p id=secret></p></template></div>`

func TestMatching(t *testing.T) {
	doc := parse(page)
	doc.Focused, doc.Hovered = doc.Root.ElementByID("name"), doc.Root.ElementByID("link")
	for text, want := range map[string]string{
		`UL>LI.a`: "li1 li3", `.b`: "", `.b\:c`: "li1", `#\6c i2`: "li2", `li/**/.B`: "li3", `*|ul`: "ul", `|ul`: "",
		`[title~=y]`: "li1", `[title~="x y"]`: "", `[title^=""]`: "", `[data-v|=ab i]`: "li3", `[DATA-V$=C]`: "",
		`[type=checkbox]`: "box", `[viewBox]`: "svg", `clipPath`: "clip", `[title="x y"`: "li1",
		`:is(#li1, :nope) + li`: "li2", `:where()`: "", `li:not(.a, :empty)`: "li2", `li::before`: "",
		`:has(> li > a)`: "ul", `li:has(+ li + li)`: "li1", `li:has(~ .B)`: "li1 li2", `ul:has(ul li)`: "",
		`:nth-child(2 of .a)`: "li3", `li:nth-last-child(-n + 2)`: "li2 li3", `li:NTH-CHILD(ODD)`: "li1 li3",
		`:root`: "root", `:scope`: "root", `:target`: "li2", `:any-link`: "link", `:open`: "details", `:not(:defined)`: "custom",
		`li:lang(en)`: "li1 li3", `:dir(rtl)`: "li2", `:focus`: "name", `:focus-within`: "root form name", `li:hover`: "li1",
		`:checked`: "box option", `:disabled`: "set off", `input:enabled`: "box name age", `:required`: "name",
		`:invalid`: "form name age", `:placeholder-shown`: "name", `:out-of-range`: "age", `:read-write`: "name age",
		`p`: "light", `#inner`: "", `#li1.nope`: "", `ul #li3`: "li3",
	} {
		list := mustParse(t, text)
		all := list.All(doc.Root)
		if got := ids(all); got != want {
			t.Errorf("%s selects %q, want %q", text, got, want)
		}
		if first := list.First(doc.Root); first != append(all, nil)[0] {
			t.Errorf("%s: First disagrees with All", text)
		}
	}
}

func TestScopesAndShadowTrees(t *testing.T) {
	doc := parse(page)
	byID := doc.Root.ElementByID
	shadow := byID("host").ShadowRoot()
	for i, c := range []struct {
		got  []*dom.Node
		want string
	}{
		{mustParse(t, ":scope > *").All(byID("ul")), "li1 li2 li3"},
		{mustParse(t, "body a").All(byID("li1")), "link"},
		{[]*dom.Node{mustParse(t, "ul > *").Closest(byID("link"))}, "li1"},
		{mustParse(t, ":host > *, :host(#host) b").All(shadow), "inner bold"},
		{mustParse(t, "div p, * > p, :host(.other) p, body :host p").All(shadow), ""},
		{mustParse(t, ":host-context(body) p").All(shadow), "inner"},
		{mustParse(t, "body div > p").AllDeep(doc.Root), "inner light"},
		{mustParse(t, "div:has(b)").AllDeep(doc.Root), "host"},
	} {
		if got := ids(c.got); got != c.want {
			t.Errorf("case %d selects %q, want %q", i, got, c.want)
		}
	}
}

func TestQuirksModeIgnoresTheCaseOfIDsAndClasses(t *testing.T) {
	if el := mustParse(t, "#ID.Class").First(parse(`<p id=Id class=cLASS>`).Root); el == nil {
		t.Error("found nothing")
	}
}

func TestUpdateState(t *testing.T) {
	doc := parse(page)
	el, version := doc.Root.ElementByID("custom"), doc.Version
	UpdateState(el, func(s *State) { s.Defined, s.Custom = true, []string{"busy"} })
	if !mustParse(t, ":defined:state(busy)").Matches(el) || doc.Version == version {
		t.Error("the state was not seen")
	}
}

// These would not finish if matching backtracked, or counted siblings again for each one.
func TestHardSelectorsFinish(t *testing.T) {
	deep := parse(strings.Repeat("<div>", 200))
	wide := parse(strings.Repeat("<p></p>", 100_000))
	for _, c := range []struct {
		doc  *dom.Document
		text string
		want int
	}{
		{deep, "a" + strings.Repeat(" div", 50), 0},
		{deep, strings.Repeat(":is(", 20) + "a" + strings.Repeat(" div)", 20), 0},
		{deep, ":has(" + strings.Repeat("div ", 50) + "a)", 0},
		{wide, "a ~ p ~ p, p:has(~ a)", 0},
		{wide, "p:nth-last-of-type(2n):nth-child(odd of p)", 50_000},
	} {
		if got := len(mustParse(t, c.text).All(c.doc.Root)); got != c.want {
			t.Errorf("%.40s selects %d, want %d", c.text, got, c.want)
		}
	}
}

func pick(r *rand.Rand, choices ...string) string { return choices[r.IntN(len(choices))] }

func randomTree(r *rand.Rand, html *strings.Builder, depth int) {
	for range r.IntN([]int{1, 4, 4, 4, 60}[depth]) {
		tag := pick(r, "div", "span", "section")
		fmt.Fprintf(html, `<%s id=e%d class="%s" title="%s">`, tag, html.Len(), pick(r, "a", "b", "a b"), pick(r, "x", "x-y", "y x"))
		randomTree(r, html, depth-1)
		html.WriteString("</" + tag + ">")
	}
}

func randomSelector(r *rand.Rand) (text string) {
	for i := range 1 + r.IntN(4) {
		if i > 0 {
			text += pick(r, " ", " > ", " + ", " ~ ")
		}
		text += pick(r, "*", "div", "span", "section") + pick(r, "", "", "", ".a", ".b", "[title|=x]", "[title~=y]", ":empty",
			":first-child", ":last-of-type", ":only-child", ":nth-child(3n+1)", ":nth-last-of-type(-n+9)", ":nth-child(29)",
			":not(.a > *)", ":has(span.b)")
	}
	return text
}

func TestQueriesAndTheIndexAgreeWithGoquery(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 10 {
		var html strings.Builder
		randomTree(r, &html, 4)
		doc := parse("<!doctype html>" + html.String())
		oracle, err := goquery.NewDocumentFromReader(strings.NewReader(html.String()))
		if err != nil {
			t.Fatal(err)
		}
		for range 100 {
			text := "body " + randomSelector(r)
			want := strings.Join(oracle.Find(text).Map(func(_ int, s *goquery.Selection) string { return s.AttrOr("id", "") }), " ")
			list := mustParse(t, text)
			if got, indexed := ids(list.All(doc.Root)), ids(throughIndex(list, doc)); got != want || indexed != want {
				t.Fatalf("%s\n    all %s\nindexed %s\n   want %s", text, got, indexed, want)
			}
		}
	}
}

func throughIndex(list *List, doc *dom.Document) (found []*dom.Node) {
	var (
		index   Index[int]
		matcher Matcher
		subject Subject
	)
	index.Add(list, 0)
	filters := map[*dom.Node]Filter{}
	for el := range doc.Root.Elements() {
		filters[el] = subject.Reset(el, filters[el.Parent])
		index.Match(&matcher, &subject, func(int, Specificity) { found = append(found, el) })
	}
	return slices.Compact(found)
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`ul > li.a:not([title~="x" i]) ~ #li3`, `:has(+ :is(a, \62)):nth-child(2n - 1 of *|li)`, `:host(a)::slotted(b)`} {
		fuzzseed.Add(f, seed)
	}
	doc := parse(page)
	f.Fuzz(func(t *testing.T, text string) {
		if list := ParseRule(text, nil, nil); list != nil && !slices.Equal(list.All(doc.Root), throughIndex(list, doc)) {
			t.Errorf("the index disagrees with All about %q", text)
		}
	})
}

func BenchmarkAllOnAWideTable(b *testing.B) {
	doc := parse("<!doctype html><table>" + strings.Repeat("<tr><td class=name>a<td><a href=x>b</a>", 5000))
	for _, text := range []string{"td.name", "table tr > td a[href]", "tr:nth-child(odd) td:nth-child(2)", "tr:has(a)"} {
		b.Run(text, func(b *testing.B) {
			for list := mustParse(b, text); b.Loop(); {
				list.All(doc.Root)
			}
		})
	}
}
