package pages

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/model"
	"github.com/hesod/hesod/engine/prose"
	"github.com/hesod/hesod/engine/text"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/scrub"
)

// View says which of a page's text a read gives, and in what form.
type View struct {
	Format   string `json:"format,omitempty" choices:"text|markdown" help:"The form of text: text (default) or markdown."`
	Main     bool   `json:"main,omitempty" help:"Give only the page's article."`
	Selector string `json:"selector,omitempty" help:"Give only what the matches of this CSS selector show."`
	MaxBytes int    `json:"max_bytes,omitempty" help:"Give at most this much text, and a next_cursor if there is more."`
	Cursor   string `json:"cursor,omitempty" help:"Go on from the next_cursor of a read with the same format, main and selector."`
}

func (v View) check() error {
	switch {
	case !slices.Contains([]string{"", "text", "markdown"}, v.Format):
		return fault.Input(fault.InvalidArgument, "`format` is text or markdown")
	case v.MaxBytes != 0 && v.MaxBytes < utf8.UTFMax:
		return fault.Input(fault.InvalidArgument, "`max_bytes` must be at least %d, to hold any character", utf8.UTFMax)
	}
	_, err := cursorOffset(v.Cursor)
	return err
}

// briefKeys are what a read of part of a page gives unasked. The other keys repeat the whole page.
func (v View) briefKeys() []string {
	if v == (View{Format: v.Format}) {
		return nil
	}
	keys := []string{"input_url", "url", "title", "http_status", "partial", "partial_reason", "page_id", "engine", "text", "total_bytes", "next_cursor", "scroll", "downloads"}
	if v == (View{Format: v.Format, Selector: v.Selector}) {
		keys = append(keys, "actions")
	}
	return keys
}

// scope gives the elements to read, none of which is inside another.
func (c *call) scope(selector string) ([]*dom.Node, error) {
	doc := c.Window.Doc
	if selector == "" {
		return slices.DeleteFunc([]*dom.Node{cmp.Or(doc.Body(), doc.DocumentElement())}, func(n *dom.Node) bool { return n == nil }), nil
	}
	if err := c.checkSearch(selector, false); err != nil {
		return nil, err
	}
	matches, err := c.Select(selector)
	if err == nil && len(matches) == 0 {
		err = fault.Input("selector_not_matched", "no element matched `%s`", selector)
	}
	covered := covering(matches)
	return slices.DeleteFunc(matches, func(n *dom.Node) bool { return covered(shownIn(n)) }), err
}

// shownIn is the node that shows n: its parent in the flat tree or, at the top of a frame, the frame's element.
func shownIn(n *dom.Node) *dom.Node { return cmp.Or(n.FlatParent(), n.Doc.Container) }

// covering gives a test of whether a node is one of these elements, or is shown inside one.
func covering(elements []*dom.Node) func(*dom.Node) bool {
	listed := make(map[*dom.Node]bool, len(elements))
	for _, el := range elements {
		listed[el] = true
	}
	return func(n *dom.Node) bool {
		for n != nil && !listed[n] {
			n = shownIn(n)
		}
		return n != nil
	}
}

// view fills in a read's text, and narrows its actions to its selector.
func (c *call) view(v View, result *ReadResult) error {
	elements, err := c.scope(v.Selector)
	if err != nil {
		return err
	}
	if v.Selector != "" {
		covered := covering(elements)
		result.Actions = slices.DeleteFunc(slices.Clone(result.Actions), func(a model.Action) bool { return !covered(a.Element) })
	}
	whole, err := c.textOf(v, elements)
	result.Text = &whole
	if err != nil || v.MaxBytes == 0 && v.Cursor == "" {
		return err
	}
	whole = c.mask(whole, scrub.Loose) // nothing could mask half of a secret
	part, next, err := cut(whole, v.Cursor, v.MaxBytes)
	result.Text, result.NextCursor, result.TotalBytes = &part, next, new(len(whole))
	return err
}

func (c *call) textOf(v View, elements []*dom.Node) (_ string, err error) {
	switch {
	case v.Main || v.Format == "markdown":
	case v.Selector == "":
		return c.Text(), nil
	default:
		var parts []string
		for _, el := range elements {
			if shown := text.Shown(el); shown != "" {
				parts = append(parts, shown)
			}
		}
		return strings.Join(parts, "\n"), nil
	}
	// Escaping would disguise a secret, so it is masked first.
	newCopy := func() *html.Node { return prose.Copy(c.Window.Doc.Title(), elements, c.masked) }
	var shown *html.Node
	if !v.Main {
		shown = newCopy()
	} else if shown, err = prose.Article(newCopy); err != nil {
		return "", err
	}
	if v.Format == "markdown" {
		return prose.Markdown(shown)
	}
	return prose.Plain(shown)
}
