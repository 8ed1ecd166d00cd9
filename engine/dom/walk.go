package dom

import (
	"iter"

	"golang.org/x/net/html/atom"
)

// Next is the node after n in tree order, staying below root.
func (n *Node) Next(root *Node) *Node {
	if n.FirstChild != nil {
		return n.FirstChild
	}
	return n.NextSkippingChildren(root)
}

// NextSkippingChildren is the first node after n's subtree, staying below root.
func (n *Node) NextSkippingChildren(root *Node) *Node {
	for ; n != nil && n != root; n = n.Parent {
		if n.NextSibling != nil {
			return n.NextSibling
		}
	}
	return nil
}

// Descendants yields the nodes below n in tree order.
func (n *Node) Descendants() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for d := n.FirstChild; d != nil && yield(d); {
			d = d.Next(n)
		}
	}
}

// Elements yields the elements below n in tree order.
func (n *Node) Elements() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for d := n.FirstChild; d != nil; d = d.Next(n) {
			if d.Type == ElementNode && !yield(d) {
				return
			}
		}
	}
}

// DeepElements yields the elements below n and in every shadow tree there
// (n's own included), in shadow-including tree order.
func (n *Node) DeepElements() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		n.walkDeep(func(d *Node) bool { return d == n || d.Type != ElementNode || yield(d) })
	}
}

// walkDeep visits n and its shadow-including descendants until visit says stop.
func (n *Node) walkDeep(visit func(*Node) bool) bool {
	for d := n; d != nil; d = d.Next(n) {
		if !visit(d) {
			return false
		}
		if root := d.ShadowRoot(); root != nil && !root.walkDeep(visit) {
			return false
		}
	}
	return true
}

// Children lists n's child nodes as they are now.
func (n *Node) Children() []*Node {
	var children []*Node
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		children = append(children, c)
	}
	return children
}

// FirstChildOf is n's first child that is the HTML element tag; n may be nil.
func (n *Node) FirstChildOf(tag atom.Atom) *Node {
	if n == nil {
		return nil
	}
	c := n.FirstChild
	for c != nil && c.Tag != tag {
		c = c.NextSibling
	}
	return c
}

// Closest is the nearest of n and its ancestors that is the HTML element tag.
func (n *Node) Closest(tag atom.Atom) *Node {
	for n != nil && n.Tag != tag {
		n = n.Parent
	}
	return n
}

// Root is the top of n's tree: a document, a shadow root or a detached node.
func (n *Node) Root() *Node {
	for n.Parent != nil {
		n = n.Parent
	}
	return n
}

// Contains reports whether other is n or below it.
func (n *Node) Contains(other *Node) bool {
	for other != nil && other != n {
		other = other.Parent
	}
	return other != nil
}

// Previous is the node before n in tree order, which may be root but nothing before it.
func (n *Node) Previous(root *Node) *Node {
	switch {
	case n == root:
		return nil
	case n.PrevSibling == nil:
		return n.Parent
	}
	return n.PrevSibling.lastDescendant()
}

func (n *Node) lastDescendant() *Node {
	for n.LastChild != nil {
		n = n.LastChild
	}
	return n
}

// ParentElement is n's parent if that is an element, or nil.
func (n *Node) ParentElement() *Node {
	if n.Parent.IsElement() {
		return n.Parent
	}
	return nil
}

// ElementOnward is the first element among n and the siblings after it; n may be nil.
func (n *Node) ElementOnward() *Node {
	for n != nil && n.Type != ElementNode {
		n = n.NextSibling
	}
	return n
}

// ElementBackward is the nearest element among n and the siblings before it; n may be nil.
func (n *Node) ElementBackward() *Node {
	for n != nil && n.Type != ElementNode {
		n = n.PrevSibling
	}
	return n
}
