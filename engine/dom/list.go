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

// liveList finds its nodes again only once its stamp has changed, so that an index loop is linear.
type liveList struct {
	root  *Node
	find  func() []*Node
	stamp func(*Document) uint64

	nodes   []*Node
	doc     *Document
	foundAt uint64
}

// LiveList is what find gives, asked again whenever root's document has changed.
func LiveList(root *Node, find func() []*Node) List {
	return &liveList{root: root, find: find, stamp: func(d *Document) uint64 { return d.Version }}
}

func (l *liveList) current() []*Node {
	if doc := l.root.Doc; doc != l.doc || l.stamp(doc) != l.foundAt {
		l.nodes, l.doc, l.foundAt = l.find(), doc, l.stamp(doc)
	}
	return l.nodes
}

func (l *liveList) Len() int           { return len(l.current()) }
func (l *liveList) At(index int) *Node { return l.current()[index] }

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

// elementsByShape is a live list for a match that reads no attribute.
func (n *Node) elementsByShape(match func(*Node) bool) *liveList {
	return &liveList{
		root: n, find: func() []*Node { return n.ElementsWhere(match) },
		stamp: func(d *Document) uint64 { return d.shapeVersion },
	}
}

// ElementsByTagName is the live list of getElementsByTagName.
func (n *Node) ElementsByTagName(name string) List {
	htmlName := name
	if !n.Doc.XML {
		htmlName = Lower(name)
	}
	return n.elementsByShape(func(e *Node) bool {
		if e.NS == HTML {
			return name == "*" || e.QualifiedName() == htmlName
		}
		return name == "*" || e.QualifiedName() == name
	})
}

// ElementsByTagNameNS is the live list of getElementsByTagNameNS.
func (n *Node) ElementsByTagNameNS(ns Namespace, local string) List {
	return n.elementsByShape(func(e *Node) bool { return (ns == "*" || e.NS == ns) && (local == "*" || e.Name == local) })
}

// ElementsByClassName is the live list of getElementsByClassName.
func (n *Node) ElementsByClassName(names string) List {
	fold := func(s string) string {
		if n.Doc.Mode == Quirks {
			return Lower(s)
		}
		return s
	}
	classes := Tokens(fold(names))
	list := n.elementsByShape(func(e *Node) bool {
		has := fold(e.Attr("class"))
		for _, class := range classes {
			if !HasToken(has, class) {
				return false
			}
		}
		return len(classes) > 0
	})
	list.stamp = func(d *Document) uint64 { return d.shapeVersion + d.classVersion }
	return list
}

// childList is childNodes or children. Its count is kept current and it
// remembers the last position read, so loops that also mutate stay linear.
type childList struct {
	parent       *Node
	elementsOnly bool
	count        int
	cursor       *Node
	cursorIndex  int
}

// ChildNodes is the live list of n's children.
func (n *Node) ChildNodes() List { return n.childList(false) }

// ChildElements is the live list of n's element children.
func (n *Node) ChildElements() List { return n.childList(true) }

func (n *Node) childList(elementsOnly bool) *childList {
	rare := n.ensureRare()
	for _, l := range rare.childLists {
		if l.elementsOnly == elementsOnly {
			return l
		}
	}
	l := &childList{parent: n, elementsOnly: elementsOnly}
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		l.changed(c, 1)
	}
	rare.childLists = append(rare.childLists, l)
	return l
}

// childCountChanged notes that child has joined n (by 1) or is about to leave it (by -1).
func (n *Node) childCountChanged(child *Node, by int) {
	n.Doc.shapeVersion++
	if n.rare != nil {
		for _, l := range n.rare.childLists {
			l.changed(child, by)
		}
	}
}

func (l *childList) holds(n *Node) bool { return !l.elementsOnly || n.Type == ElementNode }

func (l *childList) changed(child *Node, by int) {
	if l.holds(child) {
		l.count += by
		if child.NextSibling != nil || child == l.cursor {
			l.cursor = nil
		}
	}
}

func (l *childList) Len() int { return l.count }

func (l *childList) At(index int) *Node {
	distance := func(from int) int { return max(index-from, from-index) }
	at, i, forward := l.parent.FirstChild, 0, true
	if last := l.count - 1; distance(last) < index {
		at, i, forward = l.parent.LastChild, last, false
	}
	if l.cursor != nil && distance(l.cursorIndex) < distance(i) {
		at, i, forward = l.cursor, l.cursorIndex, l.cursorIndex < index
	}
	for !l.holds(at) || i != index {
		step := -1
		next := at.PrevSibling
		if forward {
			step, next = 1, at.NextSibling
		}
		if l.holds(at) {
			i += step
		}
		at = next
	}
	l.cursor, l.cursorIndex = at, index
	return at
}
