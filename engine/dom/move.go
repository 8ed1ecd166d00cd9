package dom

// MoveBefore is InsertBefore within one tree. The node never leaves its
// document, so it keeps what a removal would end, such as focus or a frame's page.
func (n *Node) MoveBefore(node, child *Node) error {
	if child == node {
		child = node.NextSibling
	}
	if n.ComposedRoot() != node.ComposedRoot() {
		return hierarchyError("A node can be moved only within its tree.")
	}
	if err := n.checkInsertion(node, child, nil); err != nil {
		return err
	}
	if !node.IsElement() && !node.IsCharacterData() {
		return hierarchyError("Only elements and character data can be moved.")
	}

	doc, moved := n.Doc, []*Node{node}
	removal := ChildChange{Parent: node.Parent, Prev: node.PrevSibling, Next: node.NextSibling, Removed: moved}
	if doc.hasCursors {
		node.evacuate()
	}
	removal.Parent.unlink(node)
	doc.Version++
	doc.tellChildrenChanged(removal)

	if child != nil {
		n.shiftBoundaries(child, 1)
	}
	n.link(node, child)
	doc.Version++
	node.walkDeep(func(d *Node) bool {
		doc.ids.moved(d.Attr("id"))
		return true
	})
	node.walkDeep(func(d *Node) bool {
		d.runMoveSteps()
		return true
	})
	doc.tellChildrenChanged(ChildChange{Parent: n, Prev: node.PrevSibling, Next: child, Added: moved})
	return nil
}

func (n *Node) runMoveSteps() {
	if b := n.behavior(); b != nil && b.Moved != nil {
		b.Moved(n)
	}
	for _, w := range n.Doc.watchers {
		if w.Moved != nil && n.connected && n.Type == ElementNode {
			w.Moved(n)
		}
	}
}
