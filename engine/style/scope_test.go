package style

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/internal/weburl"
)

func TestASheetThatLeavesTakesItsOrderOfLayers(t *testing.T) {
	doc, styles := parse(`<style>b{order:9}</style><style id=first>@layer x;</style><style>@layer y{p{order:1}} @layer x{p{order:2}}</style><p>`)
	before := styles.Value(doc.Body().FirstChild, "order")
	doc.Root.ElementByID("first").Remove()
	if after := styles.Value(doc.Body().FirstChild, "order"); before != "1" || after != "2" {
		t.Errorf("got %s and then %s, want 1 and 2", before, after)
	}
}

// importing answers each @import at once, with a sheet that sets the order of p elements.
func importing(styles *Styles) {
	styles.Fetch = func(_ *weburl.URL, done func(string)) { done("@layer i{p{order:77}} p{z-index:77}") }
}

// sameAsReparsed compares the first element of a body with that of a new document, which has the same sheets.
func sameAsReparsed(t *testing.T, doc *dom.Document) {
	t.Helper()
	var html string
	for _, sheet := range doc.Head().Children() {
		html += "<style>" + sheet.ChildText() + "</style>"
	}
	whole, plain := parse(html + "<p>")
	importing(plain)
	for _, sheet := range whole.Head().Children() {
		plain.Imports(sheet)
	}
	if got, want := describe(Of(doc), doc.Body().FirstChild), describe(plain, whole.Body().FirstChild); got != want {
		t.Fatalf("%s gives %s, want %s", html, got, want)
	}
}

func TestSheetsComeAndGoAnywhere(t *testing.T) {
	texts := []string{"p{z-index:%d}", "p{z-index:%d}", "p{width:%dpx}", "b{order:%d}", "/*%d*/",
		"@layer a{p{order:%d}}", "@layer b{p{order:%d}}", "@layer b, a;/*%d*/", "@layer{p{order:%d}}", "@import 'i';/*%d*/"}
	for seed := range 30 {
		random := rand.New(rand.NewPCG(uint64(seed), 3))
		doc, styles := parse(`<p>`)
		importing(styles)
		var listed []*dom.Node
		for step := range 120 {
			all := append(doc.Head().Children(), nil)
			place := func() *dom.Node { return []*dom.Node{all[0], nil, all[random.IntN(len(all))]}[random.IntN(3)] }
			sheet := all[random.IntN(len(all))]
			switch change := random.IntN(6); {
			case sheet == nil || change < 3:
				sheet = doc.CreateElement(dom.HTML, "style")
				sheet.SetTextContent(fmt.Sprintf(texts[random.IntN(5+seed%6)], step))
				fallthrough
			case change == 3:
				_ = doc.Head().InsertBefore(sheet, place()) // the place is always a child
				styles.Imports(sheet)
			default:
				sheet.Remove()
			}
			if random.IntN(3) > 0 && step%40 < 20+seed {
				sameAsReparsed(t, doc)
				same, rest := styles.Owners(doc.Root, t)
				if listed = append(listed[:same], rest...); !slices.Equal(listed, doc.Head().Children()) {
					t.Fatalf("seed %d, step %d: the owners are wrong", seed, step)
				}
			}
		}
	}
}

func TestAChangeOfOneSheetLeavesTheOthersApplied(t *testing.T) {
	doc, styles := parse(strings.Repeat("<style>@layer a{p{order:1}}</style><style>p{order:2}</style>", 20) + "<p>")
	applied := func() []*appliedSet {
		styles.refresh()
		return slices.Clone(styles.scopeOf(doc.Root).sets(everything))
	}
	sheet := doc.Head().LastChild
	doc.Head().Insert(sheet, doc.Head().FirstChild.NextSibling.NextSibling)
	before := applied()
	sheet.Remove()
	applied()
	doc.Head().Insert(sheet, doc.Head().FirstChild)
	if after := applied(); !slices.Equal(after[1:], slices.Delete(before, 2, 3)) {
		t.Error("other sheets were applied again")
	}
}

func TestEditedTextMeansWhatTheWholeDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	pieces := strings.Split(`p{order:1}|p{order:2} |p{order:6}/*c*/|p{z-index:1}|p{z-index:2}|@import "i";|@layer b;|p{|order:3|}|/*|*/|b,|`+
		`@media print{|@media screen|{p{order:4}}|"|@namespace url(x);|@layer a{p{order:5!important}}|;|\\`, "|")
	inPieces := 0
	for round := range 600 {
		doc, styles := parse(`<style></style><p>`)
		importing(styles)
		sheet := doc.Head().FirstChild
		styles.fetchImports(sheetOf(`@import "i";`), nil)
		for range 8 {
			text, all := pieces[random.IntN(7+round%2*(len(pieces)-7))], append(sheet.Children(), nil)
			switch at, change := all[random.IntN(len(all))], random.IntN(6); {
			case at == nil || change < 2:
				sheet.Append(doc.CreateText(text))
			case change < 4:
				sheet.Insert(doc.CreateText(text), at)
			case change == 4:
				at.AppendData(text)
			default:
				at.Remove()
			}
			if random.IntN(4) > 0 {
				sameAsReparsed(t, doc)
			}
			if got := styles.Source(sheet); got != sheet.ChildText() {
				t.Fatalf("the source is %s, want %s", got, sheet.ChildText())
			}
			if ownerOf(sheet).edited != nil {
				inPieces++
			}
		}
	}
	if inPieces < 1000 {
		t.Errorf("only %d texts were in pieces", inPieces)
	}
}
