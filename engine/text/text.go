// Package text gives the text that a page shows, by the rules of innerText as
// Chromium applies them.
//
// One walk styles each element and writes its text. Without layout, it still
// has to know where lines start and end, since white space vanishes there: so
// it follows blocks, floats and inline blocks as line layout would, and leaves
// each separator undecided until it has seen what comes next.
package text

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/style"
)

// Inner is el's innerText, which leaves out shadow trees. For an element that
// is not rendered, that is its textContent.
func Inner(el *dom.Node) string {
	if !style.Of(el.Doc).Rendered(el) {
		return el.TextContent()
	}
	if el.FirstChild == nil {
		return "" // without a look along its line, which may be all of such elements
	}
	return read(el, false)
}

// Shown is the text that a person sees of el, shadow trees and frames included.
func Shown(el *dom.Node) string {
	if !style.Of(el.Doc).Rendered(el) {
		return ""
	}
	return read(el, true)
}

type remembered struct {
	stamp style.Stamp
	// frames holds the text that each frame had.
	frames []string
	text   string
}

var documentText dom.Slot[remembered]

// Visible is [Shown] of a document's body, or of its root element if it has
// none. It is computed again only after a change.
func Visible(doc *dom.Document) string {
	last := documentText.Ensure(doc.Root)
	var frames []string
	for _, container := range doc.Containers {
		if style.Of(doc).Visible(container) {
			frames = append(frames, Visible(container.ContentDocument()))
		}
	}
	if now := style.Of(doc).Stamp(); now != last.stamp || !slices.Equal(frames, last.frames) {
		*last = remembered{stamp: now, frames: frames}
		if root := Root(doc); root != nil {
			last.text = Shown(root)
		}
	}
	return last.text
}

// Collapse trims s and turns each run of white space, no-break spaces included, into one space.
func Collapse(s string) string {
	if isCollapsed(s) {
		return s
	}
	var out strings.Builder
	out.Grow(len(s))
	for word := range strings.FieldsSeq(s) {
		if out.Len() > 0 {
			out.WriteByte(' ')
		}
		out.WriteString(word)
	}
	return out.String()
}

func isCollapsed(s string) bool {
	afterSpace := true
	for _, r := range s {
		space := unicode.IsSpace(r)
		if space && (afterSpace || r != ' ') {
			return false
		}
		afterSpace = space
	}
	return !afterSpace
}
