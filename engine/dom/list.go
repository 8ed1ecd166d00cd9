package dom

// List is a sequence of nodes, which may follow the tree as it changes.
type List interface {
	Len() int
	// At gives the node at an index below Len.
	At(index int) *Node
}

// StaticList is a List that never changes.
type StaticList []*Node

// Len implements List.
func (l StaticList) Len() int { return len(l) }

// At implements List.
func (l StaticList) At(index int) *Node { return l[index] }

// liveList finds its nodes again only once its document has changed, so that an index loop is linear.
type liveList struct {
	root *Node
	find func() []*Node

	nodes   []*Node
	doc     *Document
	foundAt uint64
}

// LiveList is what find gives, asked again whenever root's document has changed.
func LiveList(root *Node, find func() []*Node) List { return &liveList{root: root, find: find} }

func (l *liveList) current() []*Node {
	if doc := l.root.Doc; doc != l.doc || doc.Version != l.foundAt {
		l.nodes, l.doc, l.foundAt = l.find(), doc, doc.Version
	}
	return l.nodes
}

func (l *liveList) Len() int           { return len(l.current()) }
func (l *liveList) At(index int) *Node { return l.current()[index] }

// NamesVersion grows whenever a live list of d's may have other nodes, or they other ids or names.
func (d *Document) NamesVersion(list List) uint64 {
	switch list := list.(type) {
	case *childList:
		return d.shapeVersion + d.nameVersion
	case *ElementList:
		return list.stamp(d) + d.nameVersion
	}
	return d.Version
}

// ElementsWhere lists the elements below n that match, in tree order.
func (n *Node) ElementsWhere(match func(*Node) bool) []*Node {
	var found []*Node
	for e := range n.Elements() {
		if match(e) {
			found = append(found, e)
		}
	}
	return found
}
