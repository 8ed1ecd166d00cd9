package dom

import (
	"strings"

	"github.com/hesod/hesod/engine/wrapped"
)

// StaticRange is two points that do not follow mutations.
type StaticRange struct {
	wrapped.Value
	Start, End Point
}

// Bounds gives the two points.
func (r *StaticRange) Bounds() StaticRange { return *r }

// Collapsed reports whether the range is empty.
func (r StaticRange) Collapsed() bool { return r.Start == r.End }

// Range is a part of a tree, whose ends move as the tree changes.
type Range struct {
	wrapped.Value
	start, end boundary
}

// NewRange makes a range between two points of one tree, in order.
func NewRange(start, end Point) *Range {
	r := &Range{}
	r.Select(start, end)
	return r
}

// Start is where the range starts.
func (r *Range) Start() Point { return r.start.Point }

// End is where the range ends.
func (r *Range) End() Point { return r.end.Point }

// Bounds gives the two points as they are now.
func (r *Range) Bounds() StaticRange { return StaticRange{Start: r.Start(), End: r.End()} }

// Root is the root of the range's tree.
func (r *Range) Root() *Node { return r.start.Node.Root() }

// Select moves both ends, to points of one tree in order.
func (r *Range) Select(start, end Point) {
	r.start.moveTo(start)
	r.end.moveTo(end)
}

// SetStart moves the start, and the end too if it would be left behind.
func (r *Range) SetStart(p Point) {
	if p.Node.Root() != r.Root() || p.Compare(r.End()) > 0 {
		r.end.moveTo(p)
	}
	r.start.moveTo(p)
}

// SetEnd moves the end, and the start too if it would be left ahead.
func (r *Range) SetEnd(p Point) {
	if p.Node.Root() != r.Root() || p.Compare(r.Start()) < 0 {
		r.start.moveTo(p)
	}
	r.end.moveTo(p)
}

// CommonAncestor is the deepest node that holds both ends.
func (r StaticRange) CommonAncestor() *Node {
	a, b := diverge(r.Start.Node, r.End.Node)
	if a == b {
		return a
	}
	return a.Parent
}

// Locate is -1, 0 or 1 as a point of the range's tree is before, in or after it.
func (r *Range) Locate(p Point) int {
	if p.Compare(r.Start()) < 0 {
		return -1
	}
	return max(p.Compare(r.End()), 0)
}

// Intersects reports whether any part of n is in the range.
func (r *Range) Intersects(n *Node) bool {
	return n.Root() == r.Root() && (n.Parent == nil || n.Before().Compare(r.End()) < 0 && n.After().Compare(r.Start()) > 0)
}

// following is the first node in tree order that starts at or after p, or nil.
func (p Point) following() *Node {
	if child := p.child(); child != nil {
		return child
	}
	return p.Node.NextSkippingChildren(nil)
}

// String is the text in the range.
func (r *Range) String() string {
	start, end := r.Start(), r.End()
	first := start.following()
	if start.Node.IsText() {
		first = start.Node
	}
	var text strings.Builder
	for n, stop := first, end.following(); n != stop; n = n.Next(nil) {
		if n.IsText() {
			text.WriteString(n.Substring(r.Bounds().within(n)))
		}
	}
	return text.String()
}

// within is the part of the character data n that the range covers.
func (r StaticRange) within(n *Node) (offset, count int) {
	if n == r.Start.Node {
		offset = r.Start.Offset
	}
	if n == r.End.Node {
		return offset, r.End.Offset - offset
	}
	return offset, len(n.Data)
}
