// Package outline writes a page for a language model: what a person sees, in
// reading order, with each action where it stands.
//
//	# Orders
//	* An item with [@e0: a link]
//	Item | Price
//	Email [@e2 textbox value="ann@example.com" required: Email] [@e3 button: Send]
//
// In brackets, the role and the state come before the colon, and the page's own
// words after it. Only hesod can write "[@" or start a line with [Own]: a page
// that tries gets a backslash.
//
// The text and its white space are package text's. This package adds the
// structure (writer.go), the actions (action.go) with their states (state.go)
// and the escapes (escape.go), and compares two outlines (changes.go).
package outline

import (
	"strings"

	"github.com/hesod/hesod/engine/dom"
)

// Line is one line of an outline.
type Line struct {
	Text string
	// Level is that of a heading, or 0, and Heading is its words alone.
	Level   int
	Heading string
}

// Outline is a page or a part of one. No line is blank.
type Outline []Line

// Page is what an outline needs to know beside the document.
type Page struct {
	// Refs names the elements that can be acted on, and RefOf any other.
	Refs  map[*dom.Node]string
	RefOf func(*dom.Node) string
	// Mask hides the secrets in a text; it is nil if there are none.
	Mask func(string) string
	// Conceals reports whether a field's value is a secret.
	Conceals func(field *dom.Node, value string) bool
}

// Of outlines these elements, one after another.
func (p *Page) Of(elements ...*dom.Node) Outline {
	w := writer{Page: p}
	for _, el := range elements {
		w.write(el)
	}
	return w.lines
}

func (o Outline) String() string {
	var text strings.Builder
	for _, line := range o {
		text.WriteString(line.Text)
		text.WriteByte('\n')
	}
	return text.String()
}

// Section is what lies under the heading with these words, in any case, or else under the first that contains them.
func (o Outline) Section(words string) Outline {
	words, start := strings.ToLower(strings.TrimSpace(words)), -1
	for i, line := range o {
		if heading := strings.ToLower(line.Heading); line.Level > 0 && heading == words {
			start = i
			break
		} else if line.Level > 0 && start < 0 && strings.Contains(heading, words) {
			start = i
		}
	}
	if start < 0 {
		return nil
	}
	end := start + 1
	for end < len(o) && (o[end].Level == 0 || o[end].Level > o[start].Level) {
		end++
	}
	return o[start:end]
}
