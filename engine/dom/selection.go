package dom

// Selection is what is selected in a document: at most one range, and its direction.
type Selection struct {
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

// Ends gives where the selection began and where it ends; their nodes are nil while nothing is selected.
func (s *Selection) Ends() (anchor, focus Point) {
	switch {
	case s.Range == nil:
		return Point{}, Point{}
	case s.Backward:
		return s.Range.End(), s.Range.Start()
	}
	return s.Range.Start(), s.Range.End()
}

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
