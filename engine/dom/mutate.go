package dom

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/internal/limits"
)

// InsertBefore puts node among n's children, before child or, if that is nil, last.
func (n *Node) InsertBefore(node, child *Node) error {
	if err := n.checkInsertion(node, child, nil); err != nil {
		return err
	}
	if child == node {
		child = node.NextSibling
	}
	n.Insert(node, child)
	return nil
}

// Append is Insert at the end.
func (n *Node) Append(node *Node) { n.Insert(node, nil) }

// Insert is InsertBefore for a caller that knows the result is a valid tree.
func (n *Node) Insert(node, before *Node) { n.splice(node.take(), before, nil) }

// ReplaceChild puts node in the place of child.
func (n *Node) ReplaceChild(node, child *Node) error {
	if err := n.checkInsertion(node, child, child); err != nil {
		return err
	}
	before := child.NextSibling
	if before == node {
		before = node.NextSibling
	}
	added := node.take()
	var removed []*Node
	if child.Parent == n {
		removed = []*Node{child}
	}
	n.splice(added, before, removed)
	return nil
}

// ReplaceAll makes node, which may be nil or a fragment, all of n's children.
func (n *Node) ReplaceAll(node *Node) {
	var added []*Node
	if node != nil {
		added = node.take()
	}
	n.splice(added, nil, n.Children())
}

// Remove takes n from its parent, if it has one.
func (n *Node) Remove() {
	if n.Parent != nil {
		n.Parent.splice(nil, n.NextSibling, []*Node{n})
	}
}

// SetTextContent does what assigning to textContent does.
func (n *Node) SetTextContent(text string) {
	switch {
	case n.IsCharacterData():
		n.SetData(text)
	case n.Type == AttributeNode:
		n.setAttrValue(text)
	case n.Type != ElementNode && n.Type != FragmentNode:
	case text == "":
		n.ReplaceAll(nil)
	default:
		n.ReplaceAll(n.Doc.CreateText(text))
	}
}

// Adopt removes n from its parent and makes it a node of d.
func (d *Document) Adopt(n *Node) {
	n.Remove()
	if n.Doc == d {
		return
	}
	from := n.Doc
	d.hasCursors = d.hasCursors || from.hasCursors
	n.walkDeep(func(moved *Node) bool {
		moved.Doc = d
		if moved.Type == ElementNode && moved.Registry().None {
			moved.SetRegistry(Registry{})
		}
		for _, attr := range moved.madeAttrNodes() {
			attr.Doc = d
		}
		for _, w := range from.watchers {
			if w.Adopted != nil {
				w.Adopted(moved, from)
			}
		}
		if moved.rare != nil && moved.rare.content != nil {
			d.inertDocument().Adopt(moved.rare.content)
		}
		return true
	})
	from.tellFollowers(func(*ElementList) {}) // some may have left with n
}

// take frees the nodes that inserting n inserts: a fragment's children, or n.
func (n *Node) take() []*Node {
	if n.Type != FragmentNode {
		n.Remove()
		return []*Node{n}
	}
	children := n.Children()
	n.splice(nil, nil, children)
	return children
}

// splice is every change to a list of children: it removes some adjacent
// ones, adds parentless ones before a sibling, and then tells who must know.
func (n *Node) splice(added []*Node, before *Node, removed []*Node) {
	if len(added)+len(removed) == 0 {
		return
	}
	doc := n.Doc
	doc.Version++
	var room [2][16]*Node
	disconnected, connected := room[0][:0], room[1][:0]
	for _, child := range removed {
		if doc.hasCursors {
			child.evacuate()
		}
		n.unlink(child)
		disconnected = child.leave(n, disconnected)
	}
	prev := n.LastChild
	if before != nil {
		prev = before.PrevSibling
		n.shiftBoundaries(before, len(added))
	}
	for _, child := range added {
		doc.Adopt(child)
		n.link(child, before)
		connected = child.enter(connected)
	}
	doc.tellChildrenChanged(ChildChange{Parent: n, Prev: prev, Next: before, Added: added, Removed: removed})
	for _, w := range doc.watchers {
		w.tellConnections(disconnected, connected)
	}
}

func (w *Watcher) tellConnections(disconnected, connected []*Node) {
	if w.Disconnected != nil {
		for _, element := range disconnected {
			w.Disconnected(element)
		}
	}
	if w.Connected != nil {
		for _, element := range connected {
			// An earlier element's script may have removed this one.
			if element.connected {
				w.Connected(element)
			}
		}
	}
}

func (n *Node) link(child, before *Node) {
	child.Parent, child.NextSibling = n, before
	if before == nil {
		child.PrevSibling, n.LastChild = n.LastChild, child
	} else {
		child.PrevSibling, before.PrevSibling = before.PrevSibling, child
	}
	if child.PrevSibling == nil {
		n.FirstChild = child
	} else {
		child.PrevSibling.NextSibling = child
	}
	n.childCountChanged(child, 1)
}

func (n *Node) unlink(child *Node) {
	child.tellTouched()
	n.childCountChanged(child, -1)
	if child.PrevSibling == nil {
		n.FirstChild = child.NextSibling
	} else {
		child.PrevSibling.NextSibling = child.NextSibling
	}
	if child.NextSibling == nil {
		n.LastChild = child.PrevSibling
	} else {
		child.NextSibling.PrevSibling = child.PrevSibling
	}
	child.Parent, child.PrevSibling, child.NextSibling = nil, nil, nil
}

// enter runs the insertion steps of n's subtree, and lists the elements that it connects.
func (n *Node) enter(connected []*Node) []*Node {
	doc, connects := n.Doc, n.Parent.connected
	n.walkDeep(func(d *Node) bool {
		d.setConnected(connects)
		if d.Type != ElementNode {
			return true
		}
		if connects {
			if doc.ids != nil {
				doc.ids.add(d.Attr("id"), d)
			}
			if d.Tag == atom.Base {
				doc.bases = append(doc.bases, d)
			}
			if len(doc.watchers) > 0 {
				connected = append(connected, d)
			}
		}
		if b := d.behavior(); b != nil && b.Inserted != nil {
			b.Inserted(d)
		}
		return true
	})
	return connected
}

// leave runs the removal steps of n's subtree, and lists the elements that it disconnects.
func (n *Node) leave(oldParent *Node, disconnected []*Node) []*Node {
	doc := n.Doc
	n.walkDeep(func(d *Node) bool {
		wasConnected := d.connected
		d.setConnected(false)
		if d.Type != ElementNode {
			return true
		}
		if wasConnected {
			doc.forget(d)
			disconnected = append(disconnected, d)
		}
		if b := d.behavior(); b != nil && b.Removed != nil {
			b.Removed(d, oldParent)
		}
		return true
	})
	return disconnected
}

// forget drops every reference that d keeps to an element that has left it.
func (d *Document) forget(n *Node) {
	if d.ids != nil {
		d.ids.remove(n.Attr("id"), n)
	}
	if n.Tag == atom.Base {
		d.bases = slices.DeleteFunc(d.bases, func(base *Node) bool { return base == n })
	}
	if d.Focused == n {
		d.Focused = nil
	}
	if d.Hovered == n {
		d.Hovered = nil
	}
}

// setConnected keeps the document's count, in which nodes that have left it play no part.
func (n *Node) setConnected(connected bool) {
	if n.connected == connected {
		return
	}
	d := n.Doc
	n.connected = connected
	if !connected {
		d.connectedNodes--
		return
	}
	d.connectedNodes++
	if d.connectedNodes > d.MostNodes && d.MostNodes > 0 {
		panic(limits.DOMNodes.Exceeded(d.MostNodes, "the document has too many nodes"))
	}
}

func (d *Document) tellChildrenChanged(change ChildChange) {
	for _, w := range d.watchers {
		if w.ChildrenChanged != nil {
			w.ChildrenChanged(change)
		}
	}
}
