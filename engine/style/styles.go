// Package style is the CSS cascade, without layout: which rules apply to an
// element, which declaration wins, and what is inherited.
//
// [Of] gives a document's [Styles], which do nothing until they are asked, and
// then style only the element asked about and its ancestors. There are three
// depths of question. A [Box] holds the few properties that decide whether and
// how text is shown; for it, only the rules that set those properties have
// their selectors parsed. [Styles.Motion] does the same for animations.
// [Styles.Value] answers for any property, and is the first to pay for the rest of a sheet.
//
// A parsed sheet depends on nothing but its text, so all documents share it.
// What is computed from it is kept until a change may have touched it.
package style

import (
	"slices"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/selector"
	"github.com/hesod/hesod/internal/deque"
	"github.com/hesod/hesod/internal/weburl"
)

// Styles is the style of one document.
type Styles struct {
	// Scripting hides noscript elements and the fallback content of a canvas.
	Scripting bool
	// Fetch loads the sheet of an @import rule. Only [Styles.Imports] and the
	// done functions that it hands out call it.
	Fetch func(url *weburl.URL, done func(source string))

	doc *dom.Document
	// imported holds a sheet for each URL that was asked for; nil until it arrives.
	imported       map[string]*sheet
	importsArrived int
	watching       bool

	stamp Stamp
	// generation counts the stamps.
	generation uint64
	era        uint64
	// hovered lists the elements that match :hover, outermost last.
	hovered []*dom.Node
	memory

	subject selector.Subject
	scratch []match
	// spareSources is room for those of a sheet in many chunks, which are listed after each edit.
	spareSources []source
}

var documentStyles dom.Slot[Styles]

// Of gives a document's styles.
func Of(doc *dom.Document) *Styles {
	s := documentStyles.Ensure(doc.Root)
	s.doc = doc
	return s
}

// Stamp stands for all that style depends on. While it stays equal, so does every answer.
type Stamp struct {
	version          uint64
	focused, hovered *dom.Node
	url              *weburl.URL
	scripting        bool
}

// Stamp gives the present stamp.
func (s *Styles) Stamp() Stamp {
	return Stamp{s.doc.Version, s.doc.Focused, s.doc.Hovered, s.doc.URL, s.Scripting}
}

// refresh forgets what was computed for an earlier state of the document.
func (s *Styles) refresh() {
	now := s.Stamp()
	if now == s.stamp {
		return
	}
	if !s.watching {
		s.watch()
	}
	if now.focused != s.stamp.focused || now.scripting != s.stamp.scripting {
		s.newEra()
	}
	s.followPointer()
	s.stamp = now
	s.generation++
	s.age()
}

// Era grows with each change that may touch any element's style: one of the sheets, the focus or the pointer.
func (s *Styles) Era() uint64 {
	s.refresh()
	return s.era
}

// followPointer forgets the elements that :hover has come to or left.
func (s *Styles) followPointer() {
	var room [32]*dom.Node
	now := room[:0]
	for n := s.doc.Hovered; n != nil; n = n.FlatParent() {
		now = append(now, n)
	}
	if slices.Equal(now, s.hovered) {
		return
	}
	for _, el := range deque.Differing(now, s.hovered) {
		s.forget(el)
	}
	s.era, s.hovered = s.era+1, append([]*dom.Node(nil), now...)
}

func (s *Styles) newEra() { s.era, s.memory = s.era+1, memory{} }

// Rendered reports whether el takes part in rendering: it is connected, and
// neither it nor an ancestor is display:none or left out by its parent.
func (s *Styles) Rendered(el *dom.Node) bool { return s.Box(el).Rendered }

// Visible reports whether el is rendered and not hidden by visibility.
func (s *Styles) Visible(el *dom.Node) bool {
	box := s.Box(el)
	return box.Rendered && box.Visibility == "visible"
}
