package markup

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/internal/sharedtest"
)

type page struct{ name, source string }

func savedPages(t testing.TB) (pages []page) {
	files, _ := filepath.Glob(filepath.Join(sharedtest.Path(t, "pages"), "*.html.gz"))
	for _, file := range files {
		packed, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		reader, err := gzip.NewReader(strings.NewReader(string(packed)))
		if err != nil {
			t.Fatal(err)
		}
		source, err := io.ReadAll(reader)
		if err != nil {
			t.Fatal(err)
		}
		pages = append(pages, page{filepath.Base(file), string(source)})
	}
	if len(pages) == 0 {
		t.Fatal("there are no saved pages")
	}
	return pages
}

// convert copies the children of an x/net/html node into a dom node.
func convert(from *html.Node, into *dom.Node) {
	namespaces := map[string]dom.Namespace{"": dom.HTML, "svg": dom.SVG, "math": dom.MathML}
	if content := into.Content(); content != nil {
		into = content
	}
	for c := range from.ChildNodes() {
		var attrs []dom.Attr
		for _, a := range c.Attr {
			if a.Namespace != "" {
				a.Key = a.Namespace + ":" + a.Key
			}
			attr := dom.Attr{Name: a.Key, Value: a.Val}
			if c.Namespace != "" {
				attr.NS = attrNamespace(a.Key)
			}
			attrs = append(attrs, attr)
		}
		n := into.Doc.CreateElement(namespaces[c.Namespace], c.Data, attrs...)
		switch c.Type {
		case html.TextNode:
			n = into.Doc.CreateText(c.Data)
		case html.CommentNode:
			n = into.Doc.CreateData(dom.CommentNode, "", c.Data)
		case html.DoctypeNode:
			n = into.Doc.CreateDoctype(c.Data, n.Attr("public"), n.Attr("system"))
		}
		into.Append(n)
		convert(c, n)
	}
}

// withoutComments drops comments, in which x/net/html alone decodes references.
func withoutComments(doc *dom.Document) []string {
	for n := range doc.Root.Descendants() {
		if n.Type == dom.CommentNode {
			n.SetData("")
		}
	}
	return strings.Split(dump(doc.Root), "\n")
}

func TestSavedPagesParseAsInGoquery(t *testing.T) {
	for _, page := range savedPages(t) {
		theirs, err := goquery.NewDocumentFromReader(strings.NewReader(page.source))
		if err != nil {
			t.Fatal(err)
		}
		converted := dom.NewDocument(nil)
		convert(theirs.Nodes[0], converted.Root)
		got, want := withoutComments(ParseDocument(page.source, nil, true)), withoutComments(converted)
		// Each ends in an empty line, so a difference in length shows as one in content.
		for i := range min(len(got), len(want)) {
			if got[i] != want[i] {
				t.Errorf("%s, line %d of the tree: got %q, want %q", page.name, i, got[i], want[i])
				break
			}
		}
	}
}

func BenchmarkSavedPages(b *testing.B) {
	pages := savedPages(b)
	for _, bench := range []struct {
		name  string
		parse func(source string)
	}{
		{"ParseDocument", func(source string) { ParseDocument(source, nil, true) }},
		{"watched", func(source string) {
			doc := dom.NewDocument(nil)
			doc.Watch(&dom.Watcher{ChildrenChanged: func(dom.ChildChange) {}, Connected: func(*dom.Node) {}})
			drain(NewParser(doc, source, Options{Scripting: true}).Run)
		}},
		{"Preloads", func(source string) { Preloads(source)(func(Preload) bool { return true }) }},
		{"xnet", func(source string) { _, _ = html.Parse(strings.NewReader(source)) }},
	} {
		b.Run(bench.name, func(b *testing.B) {
			size := 0
			for _, page := range pages {
				size += len(page.source)
			}
			b.SetBytes(int64(size))
			b.ReportAllocs()
			for b.Loop() {
				for _, page := range pages {
					bench.parse(page.source)
				}
			}
		})
	}
}

// BenchmarkAwkward has markup that is quadratic for a careless parser.
func BenchmarkAwkward(b *testing.B) {
	for _, parts := range [][2]string{
		{"", "a</x>"}, {"", "<div>"}, {"<b>", "<div>a"}, {"<p><button>", "<div>"}, {"", "<span><li></li>"}, {"<x-y>", "<span></z-z>"},
		{"<table>", "a<td>b</x>c</td>"}, {"<form>", "<div><input>"}, {"<svg>", "<g></x>"}, {"", "<template>"}, {"", "<font>a"}, {"<table><td>", "<div><table></table>"},
	} {
		b.Run(strings.NewReplacer("/", "_").Replace(parts[0]+parts[1]), func(b *testing.B) {
			source := parts[0] + strings.Repeat(parts[1], 20_000)
			b.SetBytes(int64(len(source)))
			for b.Loop() {
				ParseDocument(source, nil, true)
			}
		})
	}
}
