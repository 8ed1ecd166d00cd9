package dom

import "github.com/hesod/hesod/internal/weaklist"

// Verdict is what a traversal's filter says of a node.
type Verdict int

// The verdicts. Reject passes over a node's subtree too, in a TreeWalker.
const (
	Accept Verdict = 1 + iota
	Reject
	Skip
)

// Filter judges the nodes that a traversal meets.
type Filter func(*Node) Verdict

// NodeIterator steps through a subtree in tree order, and keeps its place as nodes are removed.
type NodeIterator struct {
	Root, Reference *Node
	// BeforeReference says on which side of Reference the iterator stands.
	BeforeReference bool
}

var rootedIterators Slot[weaklist.List[NodeIterator]]

// NewNodeIterator makes an iterator that stands before root.
func NewNodeIterator(root *Node) *NodeIterator {
	it := &NodeIterator{Root: root, Reference: root, BeforeReference: true}
	rootedIterators.Ensure(root).Add(it)
	root.Doc.hasCursors = true
	return it
}

// Step moves past the next or the previous node that filter accepts; nil if there is none.
func (it *NodeIterator) Step(forward bool, filter Filter) *Node {
	n := it.Reference
	for moves := forward != it.BeforeReference; ; moves = true {
		if moves && forward {
			n = n.Next(it.Root)
		} else if moves {
			n = n.Previous(it.Root)
		}
		if n == nil {
			return nil
		}
		if filter(n) == Accept {
			it.Reference, it.BeforeReference = n, !forward
			return n
		}
	}
}

func (it *NodeIterator) evacuate(removed *Node) {
	if !removed.Contains(it.Reference) {
		return
	}
	if next := removed.NextSkippingChildren(it.Root); it.BeforeReference && next != nil {
		it.Reference = next
	} else {
		it.Reference, it.BeforeReference = removed.Previous(it.Root), false
	}
}

// TreeWalker moves about a subtree as if only the nodes that a filter accepts
// were there. A move gives the new Current, or nil and stays.
type TreeWalker struct{ Root, Current *Node }

func (w *TreeWalker) arrive(n *Node) *Node {
	w.Current = n
	return n
}

func (n *Node) endChild(forward bool) *Node {
	if forward {
		return n.FirstChild
	}
	return n.LastChild
}

func (n *Node) sibling(forward bool) *Node {
	if forward {
		return n.NextSibling
	}
	return n.PrevSibling
}

// Parent moves to the nearest accepted ancestor.
func (w *TreeWalker) Parent(filter Filter) *Node {
	for n := w.Current; n != w.Root && n.Parent != nil; {
		if n = n.Parent; filter(n) == Accept {
			return w.arrive(n)
		}
	}
	return nil
}

// Child moves to the first child, or to the last.
func (w *TreeWalker) Child(first bool, filter Filter) *Node {
	for n := w.Current.endChild(first); n != nil; {
		verdict := filter(n)
		if verdict == Accept {
			return w.arrive(n)
		}
		if child := n.endChild(first); verdict == Skip && child != nil {
			n = child
			continue
		}
		for n.sibling(first) == nil {
			if n = n.Parent; n == nil || n == w.Root || n == w.Current {
				return nil
			}
		}
		n = n.sibling(first)
	}
	return nil
}

// Sibling moves to the next sibling, or to the previous.
func (w *TreeWalker) Sibling(forward bool, filter Filter) *Node {
	for n := w.Current; n != w.Root; {
		for next := n.sibling(forward); next != nil; {
			n = next
			verdict := filter(n)
			if verdict == Accept {
				return w.arrive(n)
			}
			if next = n.endChild(forward); verdict == Reject || next == nil {
				next = n.sibling(forward)
			}
		}
		if n = n.Parent; n == nil || n == w.Root || filter(n) == Accept {
			break
		}
	}
	return nil
}

// Next moves on in tree order.
func (w *TreeWalker) Next(filter Filter) *Node {
	for n, verdict := w.Current, Accept; ; {
		if verdict == Reject {
			n = n.NextSkippingChildren(w.Root)
		} else {
			n = n.Next(w.Root)
		}
		if n == nil {
			return nil
		}
		if verdict = filter(n); verdict == Accept {
			return w.arrive(n)
		}
	}
}

// Previous moves back in tree order.
func (w *TreeWalker) Previous(filter Filter) *Node {
	for n := w.Current; n != w.Root; {
		for n.PrevSibling != nil {
			n = n.PrevSibling
			verdict := filter(n)
			for verdict != Reject && n.LastChild != nil {
				n = n.LastChild
				verdict = filter(n)
			}
			if verdict == Accept {
				return w.arrive(n)
			}
		}
		if n == w.Root || n.Parent == nil {
			break
		}
		if n = n.Parent; filter(n) == Accept {
			return w.arrive(n)
		}
	}
	return nil
}
