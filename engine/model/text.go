// Package model is what an agent reads of a page, in heso's shapes and with
// its JSON keys: the heading [Tree], the [Actions] and their [Refs], [Forms],
// [Metadata], embedded data, and whether the page is whole.
//
// Each part is its own function of a [dom.Document], so a caller pays only for
// what it asks. Only [Refs] has state: it keeps an element's ref while the page changes.
//
// The model reads markup and form state, not style: hidden elements count.
package model

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
)

// isOpaque reports whether n's content is no part of the page's text.
func isOpaque(n *dom.Node) bool {
	switch n.Tag {
	case atom.Script, atom.Style, atom.Noscript, atom.Template:
		return true
	}
	return n.Tag == 0 && n.NS == dom.SVG && (n.Name == "script" || n.Name == "style")
}

// words joins the words of many strings with single spaces.
type words struct {
	text []byte
	// limit, if not 0, is a length in bytes past which the rest may be left out.
	limit int
}

func (w *words) full() bool { return w.limit > 0 && len(w.text) > w.limit }

func (w *words) add(s string) {
	for word := range strings.FieldsSeq(s) {
		if len(w.text) > 0 {
			w.text = append(w.text, ' ')
		}
		if w.text = append(w.text, word...); w.full() {
			return
		}
	}
}

// addText adds the text of n as it is composed, less the subtree of except.
func (w *words) addText(n, except *dom.Node) {
	if n.IsText() {
		w.add(n.Data)
	} else if n != except && !isOpaque(n) {
		for child := range n.FlatChildren() {
			if w.addText(child, except); w.full() {
				return
			}
		}
	}
}

// take gives the text so far, and starts again.
func (w *words) take() string {
	text := string(w.text)
	w.text = w.text[:0]
	return text
}

// collapse splits on Unicode white space and joins with one space.
func collapse(s string) string {
	if !strings.ContainsFunc(s, unicode.IsSpace) {
		return s
	}
	w := words{text: make([]byte, 0, len(s))}
	w.add(s)
	return w.take()
}

// clip cuts s to a number of characters, marking the cut.
func clip(s string, characters int) string {
	if len(s) <= characters {
		return s
	}
	for i := range s {
		if characters == 0 {
			return s[:i] + "…"
		}
		characters--
	}
	return s
}

// keyword is an attribute's value, trimmed and in lower case.
func keyword(n *dom.Node, name string) string { return dom.Lower(dom.TrimSpace(n.Attr(name))) }

// Title is the text of the first title element, collapsed.
func Title(doc *dom.Document) string { return collapse(doc.Title()) }

// Description is the page's own description, else its first paragraph's first sentence, else nil.
func Description(doc *dom.Document) *string {
	var meta, paragraph *dom.Node
	for n := range doc.Root.Elements() {
		if n.Tag == atom.Meta && keyword(n, "name") == "description" {
			meta = n
			break
		}
	}
	description := ""
	if meta != nil {
		description = collapse(meta.Attr("content"))
	}
	if body := doc.Body(); description == "" && body != nil {
		walk(body, func(n *dom.Node) bool {
			if paragraph == nil && n.Tag == atom.P {
				paragraph = n
			}
			return paragraph == nil
		})
	}
	if paragraph != nil {
		description = firstSentence(paragraph)
	}
	if description == "" {
		return nil
	}
	return &description
}

func firstSentence(paragraph *dom.Node) string {
	var text strings.Builder
	walk(paragraph, func(n *dom.Node) bool {
		if n.IsText() {
			text.WriteString(n.Data)
		}
		return true
	})
	sentence := text.String()
	if end := strings.IndexAny(sentence, ".!?"); end >= 0 {
		sentence = sentence[:end+1]
	}
	return collapse(sentence)
}

// walk visits the nodes below root in tree order. It enters those that visit
// accepts, and never shows it an opaque one.
func walk(root *dom.Node, visit func(*dom.Node) (enter bool)) {
	for n := root.FirstChild; n != nil; {
		if !isOpaque(n) && visit(n) {
			n = n.Next(root)
		} else {
			n = n.NextSkippingChildren(root)
		}
	}
}

// nameLength is the most characters in a name made from text.
const nameLength = 120

// nameWords gathers just enough for a name, so that a large form costs no more than a link.
func nameWords(room []byte) words { return words{text: room, limit: nameLength * utf8.UTFMax} }
