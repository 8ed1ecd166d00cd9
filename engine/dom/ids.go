package dom

import (
	"slices"

	"github.com/hesod/hesod/internal/deque"
)

// idIndex maps an id to the connected elements that have it.
// It is nil until the first look-up, and kept current from then on.
type idIndex map[string]idHolders

type idHolders struct {
	// all is in no order. Of several, first is the one that a search of the document's own tree last found.
	all   []*Node
	first *Node
}

func (x idIndex) add(id string, n *Node) {
	if x != nil && id != "" {
		x[id] = idHolders{all: append(x[id].all, n)}
	}
}

func (x idIndex) remove(id string, n *Node) {
	all := x[id].all
	switch i := deque.IndexNear(all, n, len(all)-1); {
	case i < 0:
	case len(all) == 1:
		delete(x, id)
	default:
		x[id] = idHolders{all: without(all, i, 1)}
	}
}

// moved is for an element that may no longer be the first with its id, or may now be.
func (x idIndex) moved(id string) {
	if holders := x[id]; holders.first != nil {
		x[id] = idHolders{all: holders.all}
	}
}

// ElementByID is the first element below n with this id, or nil.
func (n *Node) ElementByID(id string) *Node {
	if id == "" || !n.connected {
		return n.searchForID(id)
	}
	switch holders := n.Doc.indexedIDs()[id]; {
	case len(holders.all) < 2:
		return firstInTree(n, holders.all)
	case n != n.Doc.Root:
		return n.searchForID(id)
	case holders.first == nil:
		n.Doc.ids[id] = idHolders{holders.all, n.searchForID(id)}
	}
	return n.Doc.ids[id].first
}

func (n *Node) searchForID(id string) *Node {
	for e := n.FirstChild; e != nil && id != ""; e = e.Next(n) {
		if e.Type == ElementNode && e.Attr("id") == id {
			return e
		}
	}
	return nil
}

// ElementsWithID lists the connected elements that have an id, shadow trees included, in no order. The caller must not change the list.
func (d *Document) ElementsWithID(id string) []*Node { return d.indexedIDs()[id].all }

func (d *Document) indexedIDs() idIndex {
	if d.ids == nil {
		d.ids = idIndex{}
		for n := range d.Root.DeepElements() {
			d.ids.add(n.Attr("id"), n)
		}
	}
	return d.ids
}

// firstInTree is the first in tree order of those few candidates that are below root.
func firstInTree(root *Node, candidates []*Node) *Node {
	switch len(candidates) {
	case 0:
	case 1:
		if n := candidates[0]; n != root && root.Contains(n) {
			return n
		}
	default:
		for n := range root.Elements() {
			if slices.Contains(candidates, n) {
				return n
			}
		}
	}
	return nil
}
