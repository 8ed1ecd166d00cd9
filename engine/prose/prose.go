// Package prose gives what a page shows as Markdown, and finds its article.
//
// The libraries that do both know nothing of style sheets or shadow trees, and
// change the tree that they are given. So they work on a [Copy] that holds only
// what a person sees, arranged as it is shown, and of a shape that they handle in linear time.
package prose

import (
	"slices"
	"strings"

	"codeberg.org/readeck/go-readability/v2"
	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/strikethrough"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/text"
)

// Markdown converts a copy, and uses it up.
func Markdown(root *html.Node) (string, error) {
	boundTables(root)
	c := newConverter()
	c.Register.PostRenderer(settleBrackets, beforeEscaping)
	markdown, err := c.ConvertNode(root)
	return string(markdown), err
}

func newConverter() *converter.Converter {
	return converter.NewConverter(converter.WithPlugins(
		base.NewBasePlugin(), strikethrough.NewStrikethroughPlugin(),
		commonmark.NewCommonmarkPlugin(commonmark.WithListEndComment(false), commonmark.WithLinkEmptyContentBehavior(commonmark.LinkBehaviorSkip)),
		table.NewTablePlugin(
			table.WithHeaderPromotion(true), table.WithSpanCellBehavior(table.SpanBehaviorMirror),
			table.WithNewlineBehavior(table.NewlineBehaviorPreserve), table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal),
		),
	))
}

// Plain is a copy's text.
func Plain(root *html.Node) (string, error) {
	var out strings.Builder
	err := readability.Article{Node: root}.RenderText(&out)
	return strings.TrimSpace(out.String()), err
}

// Article gives the part of a copy that is its article, under its heading, or all of it if none stands out.
// Looking uses a copy up, so in that case it asks for a second.
func Article(newCopy func() *html.Node) (*html.Node, error) {
	root := newCopy()
	var headings []string
	for _, h1 := range within(root, atom.H1) {
		headings = append(headings, textOf(h1))
	}
	parser := readability.NewParser()
	parser.KeepClasses = true   // they name the language of code
	parser.DisableJSONLD = true // a copy has none
	article, err := parser.ParseAndMutate(root, nil)
	if err != nil || article.Node == nil {
		return newCopy(), err
	}
	// Readability takes out the heading that it uses as the title.
	title := text.Collapse(article.Title())
	// A title that starts with a heading goes on with the site's name.
	if i := slices.IndexFunc(headings, func(heading string) bool { return heading != "" && strings.HasPrefix(title, heading) }); i >= 0 {
		title = headings[i]
	}
	if title == "" {
		return article.Node, nil
	}
	for n := range article.Node.Descendants() {
		if n.Type == html.ElementNode && n.Data == "h2" && textOf(n) == title {
			return article.Node, nil
		}
	}
	article.Node.InsertBefore(element(atom.H1, textNode(title)), article.Node.FirstChild)
	return article.Node, nil
}

func textOf(n *html.Node) string {
	var out strings.Builder
	for inner := range n.Descendants() {
		if inner.Type == html.TextNode {
			out.WriteString(inner.Data)
		}
	}
	return text.Collapse(out.String())
}
