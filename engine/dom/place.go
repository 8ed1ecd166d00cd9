package dom

// These are the insertions that script spells in many ways. Each takes any
// number of nodes and, like InsertBefore, refuses to make an invalid tree.

// gather makes one node of several, by moving them into a fragment.
func (d *Document) gather(nodes []*Node) (*Node, error) {
	if len(nodes) == 1 {
		return nodes[0], nil
	}
	fragment := d.CreateFragment()
	for _, node := range nodes {
		if err := fragment.InsertBefore(node, nil); err != nil {
			return nil, err
		}
	}
	return fragment, nil
}

// insertAll asks for the place only once the nodes have left theirs.
func (n *Node) insertAll(nodes []*Node, before func() *Node) error {
	node, err := n.Doc.gather(nodes)
	if err != nil {
		return err
	}
	return n.InsertBefore(node, before())
}

// AppendAll puts nodes after n's children.
func (n *Node) AppendAll(nodes []*Node) error { return n.insertAll(nodes, func() *Node { return nil }) }

// PrependAll puts nodes before n's children.
func (n *Node) PrependAll(nodes []*Node) error {
	return n.insertAll(nodes, func() *Node { return n.FirstChild })
}

// ReplaceChildren puts nodes in the place of n's children.
func (n *Node) ReplaceChildren(nodes []*Node) error {
	node, err := n.Doc.gather(nodes)
	if err == nil {
		err = n.checkInsertion(node, nil, nil)
	}
	if err == nil {
		n.ReplaceAll(node)
	}
	return err
}

// siblingNotIn is n's nearest sibling in one direction that is none of nodes.
func (n *Node) siblingNotIn(nodes []*Node, forward bool) *Node {
	moving := make(map[*Node]bool, len(nodes))
	for _, node := range nodes {
		moving[node] = true
	}
	sibling := n.sibling(forward)
	for moving[sibling] {
		sibling = sibling.sibling(forward)
	}
	return sibling
}

// PutBefore puts nodes before n, if it has a parent.
func (n *Node) PutBefore(nodes []*Node) error {
	parent, previous := n.Parent, n.siblingNotIn(nodes, false)
	switch {
	case parent == nil:
		return nil
	case previous == nil:
		return parent.PrependAll(nodes)
	}
	return parent.insertAll(nodes, func() *Node { return previous.NextSibling })
}

// PutAfter puts nodes after n, if it has a parent.
func (n *Node) PutAfter(nodes []*Node) error {
	if n.Parent == nil {
		return nil
	}
	next := n.siblingNotIn(nodes, true)
	return n.Parent.insertAll(nodes, func() *Node { return next })
}

// ReplaceWith puts nodes in the place of n, if it has a parent.
func (n *Node) ReplaceWith(nodes []*Node) error {
	parent, next := n.Parent, n.siblingNotIn(nodes, true)
	if parent == nil {
		return nil
	}
	node, err := n.Doc.gather(nodes)
	switch {
	case err != nil:
		return err
	case n.Parent == parent:
		return parent.ReplaceChild(node, n)
	}
	return parent.InsertBefore(node, next)
}

// RemoveChild removes child, which must be n's.
func (n *Node) RemoveChild(child *Node) error {
	if child.Parent != n {
		return Throw("NotFoundError", "The node to be removed is not a child of this node.")
	}
	child.Remove()
	return nil
}

// Adjacent is the place that "beforebegin", "afterbegin", "beforeend" or
// "afterend" names. The parent is nil for a place beside a node that has none.
func (n *Node) Adjacent(where string) (parent, before *Node, err error) {
	switch Lower(where) {
	case "beforebegin":
		return n.Parent, n, nil
	case "afterbegin":
		return n, n.FirstChild, nil
	case "beforeend":
		return n, nil, nil
	case "afterend":
		return n.Parent, n.NextSibling, nil
	}
	return nil, nil, Throw("SyntaxError", "The value provided ('%s') is not one of 'beforeBegin', 'afterBegin', 'beforeEnd', or 'afterEnd'.", where)
}

// AdoptNode is Adopt for any node that script may pass.
func (d *Document) AdoptNode(n *Node) error {
	switch {
	case n.Type == DocumentNode:
		return Throw("NotSupportedError", "A document cannot be adopted.")
	case n.Host() != nil:
		return hierarchyError("A shadow root cannot be adopted.")
	case n.rare != nil && n.rare.template != nil:
		return nil
	}
	if owner := n.OwnerElement(); owner != nil {
		owner.RemoveAttrAt(owner.AttrIndexNS(n.NS, n.AsAttr().LocalName()))
	}
	d.Adopt(n)
	return nil
}
