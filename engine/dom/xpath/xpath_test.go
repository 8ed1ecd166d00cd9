package xpath_test

import (
	"cmp"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/dom/xpath"
	"github.com/hesod/hesod/engine/markup"
)

func resolve(prefix string) dom.Namespace { return map[string]dom.Namespace{"s": dom.SVG}[prefix] }

func TestEvaluate(t *testing.T) {
	doc := markup.ParseDocument(`<!doctype html><div id=a><p id=b hx-on:click=x>1</p><!--note--><p id=c> 2  <b id=d>3</b></p></div><svg id=e />`, nil, false)
	for source, want := range map[string]string{
		`//P`:                                   "b c",
		`//p[2]/preceding::*`:                   "head b",
		`//b/ancestor::*[1] | id("e a")`:        "a c e",
		`(//p)[last()]/@id/following::*`:        "d e",
		`//svg | //s:*/../div`:                  "a",
		`.//*[@*[starts-with(name(), "hx-")]]`:  "b",
		`//p[normalize-space() = "2 3"]//*`:     "d",
		`//*[. > 2][not(*)]`:                    "d",
		`count(/node()) + sum(//b | //p[1])`:    "5",
		`string(//comment())`:                   "note",
		`- -7 mod 4 * 2 - 1 div 4`:              "5.75",
		`concat(1 div 0, 0 div 0, round(-2.5))`: "InfinityNaN-2",
		`substring("12345", 1.5, 2.6)`:          "234",
		`translate("--aaa--", "abc-", "ABC")`:   "AAA",
		`//p != //p and //nothing = false()`:    "true",
		`//p/following::*[@id][1]`:              "c e",
		`//p/following::*[1][not(b)]`:           "e",
		`//*[@id][position() = 2]`:              "c e",
		`//*[p[last()]/b or self::b]`:           "a d",
		`//p[following-sibling::p]`:             "b",
		`//p[not(following-sibling::*[b][1])]`:  "c",
		`//*[@id and last() = 1 and not(*)]`:    "d",
		`div div div`:                           "NaN",
	} {
		e, err := xpath.Compile(source, resolve)
		if err != nil {
			t.Errorf("%s: %v", source, err)
			continue
		}
		value := e.Evaluate(doc.Root)
		got := xpath.String(value)
		if nodes, ok := value.([]*dom.Node); ok {
			var names []string
			for _, n := range nodes {
				names = append(names, cmp.Or(n.Attr("id"), n.Name))
			}
			got = strings.Join(names, " ")
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestInvalid(t *testing.T) {
	for _, source := range []string{``, `//`, `a[`, `a b`, `1/a`, `count(1)`, `nope()`, `not()`, `up::a`, `x:a`, `$v`, `"a`, strings.Repeat("(", 1000)} {
		if _, err := xpath.Compile(source, resolve); err == nil {
			t.Errorf("%q was accepted", source)
		}
	}
}

func TestWhatCompilesEvaluates(t *testing.T) {
	random, compiled := rand.New(rand.NewPCG(3, 4)), 0
	tokens := strings.Fields(`/ // ( ) [ ] | @ * . .. p id 1 'a' = < - , count( name( id( text() preceding:: self:: or`)
	p := markup.ParseDocument(`<p id=a>text`, nil, false).Body().FirstChild
	for range 20000 {
		var source []string
		for range 1 + random.IntN(6) {
			source = append(source, tokens[random.IntN(len(tokens))])
		}
		if e, err := xpath.Compile(strings.Join(source, " "), resolve); err == nil {
			compiled++
			for _, n := range []*dom.Node{p, p.AttrNode(0), p.Doc.CreateAttr(dom.Attr{Name: "id"})} {
				xpath.String(e.Evaluate(n))
			}
		}
	}
	if compiled < 500 {
		t.Errorf("only %d expressions compiled", compiled)
	}
}
