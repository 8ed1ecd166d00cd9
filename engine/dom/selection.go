package dom

import "github.com/hesod/hesod/engine/wrapped"

// Selection is what is selected in a document: at most one range, and its direction.
type Selection struct {
	wrapped.Value
	Doc *Document
	// Range is nil while nothing is selected.
	Range *Range
	// Backward says that the focus is before the anchor.
	Backward bool
}

var selections Slot[Selection]

// Selection gives the document's one selection.
func (d *Document) Selection() *Selection {
	s := selections.Ensure(d.Root)
	s.Doc = d
	return s
}

// Anchor is where the selection began; its node is nil while nothing is selected.
func (s *Selection) Anchor() Point { return s.end(s.Backward) }

// Focus is the selection's other end.
func (s *Selection) Focus() Point { return s.end(!s.Backward) }

func (s *Selection) end(last bool) Point {
	switch {
	case s.Range == nil:
		return Point{}
	case last:
		return s.Range.End()
	}
	return s.Range.Start()
}

// Collapse selects just a point.
func (s *Selection) Collapse(p Point) { s.Select(p, p) }

// Select replaces the range, unless a point is outside the document. Points in two trees collapse it to the focus.
func (s *Selection) Select(anchor, focus Point) {
	if !s.Doc.Root.DeepContains(anchor.Node) || !s.Doc.Root.DeepContains(focus.Node) {
		return
	}
	if anchor.Node.Root() != focus.Node.Root() {
		anchor = focus
	}
	if s.Backward = focus.Compare(anchor) < 0; s.Backward {
		anchor, focus = focus, anchor
	}
	s.Range = NewRange(anchor, focus)
}

// Contains reports whether all of n is selected, or with partly set, any of it.
func (s *Selection) Contains(n *Node, partly bool) bool {
	if s.Range == nil || n.Root() != s.Range.Root() {
		return false
	}
	first, last := s.Range.Locate(Point{n, 0}), s.Range.Locate(Point{n, n.Length()})
	return first == 0 && last == 0 || partly && first <= 0 && last >= 0
}
