package dom

import (
	"slices"

	"github.com/hesod/hesod/internal/deque"
)

const (
	// mostFollowed bounds the lists that one change to a document brings up to date.
	mostFollowed = 32
	// leastSpare is the work that even a list of a tiny tree may cause between two reads.
	leastSpare = 64
)

// ElementList is a live list of the elements below a root that match, in tree order.
//
// At first it walks the tree whenever that has changed. One that is read between
// changes then follows them, so that a loop which reads and mutates stays linear.
// It stops once following has cost as much since its last read as a walk would.
type ElementList struct {
	root  *Node
	attrs string
	match func(*Node) bool

	nodes []*Node
	// near is the index that was last used.
	near int
	// doc and foundAt say what nodes is current for, unless it is following. doc is nil if it is stale.
	doc       *Document
	foundAt   uint64
	following bool
	// walk is about how many steps a walk takes, and spare how many more following may.
	walk, spare int
	// listener is nil unless the list is grouped.
	listener listener
}

// LiveElements lists what match accepts. That may depend on an element's name, on its ancestors
// below n, and on the attributes named here, with spaces between.
func (n *Node) LiveElements(attrs string, match func(*Node) bool) *ElementList {
	return &ElementList{root: n, attrs: attrs, match: match}
}

// Len implements List.
func (l *ElementList) Len() int { return len(l.Nodes()) }

// At implements List.
func (l *ElementList) At(index int) *Node {
	nodes := l.Nodes()
	l.near = index
	return nodes[index]
}

// IndexOf is n's position, or -1.
func (l *ElementList) IndexOf(n *Node) int {
	l.Nodes()
	return l.position(n)
}

func (l *ElementList) stamp(d *Document) uint64 {
	switch l.attrs {
	case "":
		return d.shapeVersion
	case "class":
		return d.shapeVersion + d.classVersion
	}
	return d.Version
}

// Nodes lists the elements until the tree next changes. The caller must not change the list.
func (l *ElementList) Nodes() []*Node {
	if doc := l.root.Doc; doc != l.doc || !l.following && l.stamp(doc) != l.foundAt {
		again := l.walk > 0
		l.nodes, l.walk = l.appendMatches(nil, l.root.FirstChild, l.root)
		l.doc, l.foundAt, l.walk = doc, l.stamp(doc), l.walk+leastSpare
		if l.listener != nil {
			l.listener.forget()
		}
		if again {
			doc.follow(l)
		}
	}
	l.spare = l.walk
	return l.nodes
}

// appendMatches walks from first to the end of root, and counts its steps.
func (l *ElementList) appendMatches(found []*Node, first, root *Node) (_ []*Node, steps int) {
	for n := first; n != nil; n, steps = n.Next(root), steps+1 {
		if n.Type == ElementNode && l.match(n) {
			found = append(found, n)
		}
	}
	return found, steps
}

// position looks first where a loop would be.
func (l *ElementList) position(n *Node) int {
	l.near = deque.IndexNear(l.nodes, n, l.near)
	return l.near
}

func (d *Document) follow(l *ElementList) {
	if len(d.followers) == mostFollowed {
		cheapest := slices.MinFunc(d.followers, func(a, b *ElementList) int { return a.walk - b.walk })
		cheapest.following, cheapest.foundAt = false, cheapest.stamp(d)
		d.tellFollowers(func(*ElementList) {})
	}
	l.following, d.followers = true, append(d.followers, l)
}

// tellFollowers has each list take a change, and drops those that no longer follow.
func (d *Document) tellFollowers(take func(*ElementList)) {
	d.followers = slices.DeleteFunc(d.followers, func(l *ElementList) bool {
		take(l)
		if l.spare < 0 || l.root.Doc != d {
			l.nodes, l.doc, l.following = nil, nil, false
		}
		return !l.following
	})
}

func (l *ElementList) reaches(n *Node) bool {
	for n = n.Parent; n != nil && n != l.root; n = n.Parent {
		l.spare--
	}
	l.spare--
	return n != nil
}

// subtreeChanged notes that top has joined its parent (by 1) or is about to leave it (by -1).
func (l *ElementList) subtreeChanged(top *Node, by int) {
	if !l.reaches(top) {
		return
	}
	var room [8]*Node
	run, steps := l.appendMatches(room[:0], top, top)
	l.walk, l.spare = max(leastSpare, l.walk+by*steps), l.spare-steps
	if len(run) > 0 && by > 0 {
		l.insert(run)
	} else if len(run) > 0 {
		l.remove(run[0], len(run))
	}
}

func (l *ElementList) attrChanged(change AttrChange) {
	if HasToken(l.attrs, change.Name) {
		l.reconsider(change.Element, change.Before())
	}
}

// reconsider takes in or leaves out an element that had other attributes before.
func (l *ElementList) reconsider(n *Node, before []Attr) {
	if !l.reaches(n) {
		return
	}
	attrs, matches := n.Attrs, l.match(n)
	n.Attrs = before
	matched := l.match(n)
	n.Attrs = attrs
	if matches && !matched {
		l.insert([]*Node{n})
	} else if matched && !matches {
		l.remove(n, 1)
	} else if matches && l.listener != nil {
		l.listener.Reconsider(n)
	}
}

// insert puts adjacent elements after the last match before them.
func (l *ElementList) insert(run []*Node) {
	at := 0
	for n := run[0].Previous(l.root); n != l.root && len(l.nodes) > 0 && l.spare >= 0; n = n.Previous(l.root) {
		if l.spare--; n.Type == ElementNode && l.match(n) {
			at = l.position(n) + 1
			break
		}
	}
	l.nodes = slices.Insert(l.nodes, at, run...)
	if l.listener != nil {
		for _, n := range run {
			l.listener.Reconsider(n)
		}
	}
}

func (l *ElementList) remove(first *Node, count int) {
	at := l.position(first)
	if at < 0 {
		l.spare = -1
		return
	}
	if l.listener != nil {
		for _, n := range l.nodes[at : at+count] {
			l.listener.unfile(n)
		}
	}
	l.nodes = without(l.nodes, at, count)
}

// Reclassify runs a change that decides which lists hold the element n, but is none of name, place or attribute.
func (n *Node) Reclassify(change func()) {
	tell := func(by int) {
		n.Doc.Version++
		if n.Parent != nil {
			n.Doc.shapeVersion++
			n.Doc.tellFollowers(func(l *ElementList) { l.subtreeChanged(n, by) })
		}
	}
	tell(-1)
	change()
	tell(1)
}

// ElementsByTagName is the live list of getElementsByTagName.
func (n *Node) ElementsByTagName(name string) List {
	htmlName := n.Doc.FoldName(name)
	return n.LiveElements("", func(e *Node) bool {
		if e.NS == HTML {
			return name == "*" || e.QualifiedName() == htmlName
		}
		return name == "*" || e.QualifiedName() == name
	})
}

// ElementsByTagNameNS is the live list of getElementsByTagNameNS.
func (n *Node) ElementsByTagNameNS(ns Namespace, local string) List {
	return n.LiveElements("", func(e *Node) bool { return (ns == "*" || e.NS == ns) && (local == "*" || e.Name == local) })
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
	return n.LiveElements("class", func(e *Node) bool {
		has := fold(e.Attr("class"))
		for _, class := range classes {
			if !HasToken(has, class) {
				return false
			}
		}
		return len(classes) > 0
	})
}
