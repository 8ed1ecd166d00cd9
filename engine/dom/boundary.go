package dom

import (
	"cmp"

	"github.com/hesod/hesod/internal/weaklist"
)

// Point is a place in a tree: between two children, or two code units of character data.
type Point struct {
	Node   *Node
	Offset int
}

// Before is the point just before n, which has a parent.
func (n *Node) Before() Point { return Point{n.Parent, n.Index()} }

// After is the point just after n, which has a parent.
func (n *Node) After() Point { return Point{n.Parent, n.Index() + 1} }

// Check fails unless a range can start or end at p.
func (p Point) Check() error {
	if p.Node.Type == DoctypeNode {
		return Throw("InvalidNodeTypeError", "The node provided is a doctype.")
	}
	return p.Node.CheckOffset(p.Offset)
}

// Compare is -1, 0 or 1 as p is before, at or after another point of the same tree.
func (p Point) Compare(other Point) int {
	switch position := p.Node.PositionOf(other.Node); {
	case position == 0:
		return cmp.Compare(p.Offset, other.Offset)
	case position&Preceding != 0:
		return -other.Compare(p)
	case position&ContainedBy != 0 && p.Node.childToward(other.Node).Index() < p.Offset:
		return 1
	}
	return -1
}

// childToward is the child of n that is or holds descendant.
func (n *Node) childToward(descendant *Node) *Node {
	for descendant.Parent != n {
		descendant = descendant.Parent
	}
	return descendant
}

// child is the child just after p, or nil.
func (p Point) child() *Node {
	if p.Node.FirstChild == nil || p.Offset >= p.Node.Length() {
		return nil
	}
	return p.Node.ChildNodes().At(p.Offset)
}

// boundary is a Point that follows mutations. Its node lists it, so a
// mutation costs nothing for the ranges that are elsewhere.
type boundary struct{ Point }

var nodeBoundaries Slot[weaklist.List[boundary]]

func (n *Node) boundaries() weaklist.List[boundary] { return nodeBoundaries.Value(n) }

func (b *boundary) moveTo(p Point) {
	if b.Node != nil && b.Node != p.Node {
		nodeBoundaries.Get(b.Node).Remove(b)
		b.Node = nil
	}
	if b.Node == nil && p.Node != nil {
		nodeBoundaries.Ensure(p.Node).Add(b)
		p.Node.Doc.hasCursors = true
	}
	b.Point = p
}

func (n *Node) moveBoundaries(move func(Point) Point) {
	for b := range n.boundaries().All() {
		b.moveTo(move(b.Point))
	}
}

// shiftBoundaries moves those of n's boundaries that are past the start of child.
func (n *Node) shiftBoundaries(child *Node, by int) {
	if boundaries := n.boundaries(); len(boundaries) > 0 {
		index := child.Index()
		for b := range boundaries.All() {
			if b.Offset > index {
				b.Offset += by
			}
		}
	}
}

// evacuate moves ranges and iterators out of n, which is about to be removed.
func (n *Node) evacuate() {
	for d := n; d != nil; d = d.Next(n) {
		d.moveBoundaries(func(Point) Point { return n.Before() })
	}
	n.Parent.shiftBoundaries(n, -1)
	for a := n.Parent; a != nil; a = a.Parent {
		for iterator := range rootedIterators.Value(a).All() {
			iterator.evacuate(n)
		}
	}
}
