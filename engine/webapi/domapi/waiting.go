package domapi

import (
	"maps"
	"slices"

	"github.com/hesod/hesod/engine/dom"
)

// waiting is a document's connected elements that have no definition yet, by the name of the one that they need.
// With it, define does not have to search the document.
type waiting struct {
	doc    *dom.Document
	byName map[string]map[*dom.Node]arrival
	latest arrival
}

// arrival numbers an element, and the insertion that brought it. Those of one insertion are numbered in tree order.
type arrival struct{ insertion, element int }

var waitingIn dom.Slot[waiting]

func watchWaiting(doc *dom.Document) {
	w := waitingIn.Ensure(doc.Root)
	*w = waiting{doc: doc, byName: map[string]map[*dom.Node]arrival{}}
	w.inserted(doc.Root)
	// Connected would be too late: a script that came with the elements runs before it is heard.
	doc.Watch(&dom.Watcher{ChildrenChanged: func(change dom.ChildChange) { w.inserted(change.Added...) }, Disconnected: w.left})
}

// neededName is the name of the only definition that could apply to an element that may be custom.
func neededName(element *dom.Node) string {
	if is := element.IsValue(); is != "" && !dom.IsCustomElementName(element.Name) {
		return is
	}
	return element.Name
}

func (w *waiting) holds(n *dom.Node) bool { return n.Connected() && n.Doc == w.doc }

func (w *waiting) inserted(roots ...*dom.Node) {
	w.latest.insertion++
	for _, root := range roots {
		if w.holds(root) {
			w.note(root)
			for element := range root.DeepElements() {
				w.note(element)
			}
		}
	}
}

func (w *waiting) note(n *dom.Node) {
	if !n.IsElement() || !n.MayBeCustom() || definitionFor(n) != nil {
		return
	}
	name := neededName(n)
	if w.byName[name] == nil {
		w.byName[name] = map[*dom.Node]arrival{}
	}
	w.latest.element++
	w.byName[name][n] = w.latest
}

func (w *waiting) left(element *dom.Node) {
	if len(w.byName) > 0 && !w.holds(element) { // script may have put it back already
		w.forget(element)
	}
}

func (w *waiting) forget(element *dom.Node) {
	name := neededName(element)
	if delete(w.byName[name], element); len(w.byName[name]) == 0 {
		delete(w.byName, name)
	}
}

// take gives up the elements that a new definition applies to, in shadow-including tree order.
func (w *waiting) take(d *definition) []*dom.Node {
	// Comparing two elements may pass all that lies between them, so for more than these one walk costs less.
	const mostCompared = 64
	arrivals := w.byName[d.name]
	other := func(element *dom.Node) bool {
		return element.Name != d.localName || !w.holds(element) || definitionFor(element) != d
	}
	found := slices.DeleteFunc(slices.Collect(maps.Keys(arrivals)), other)
	slices.SortFunc(found, func(a, b *dom.Node) int { return arrivals[a].element - arrivals[b].element })
	switch {
	case len(found) == 0 || arrivals[found[0]].insertion == arrivals[found[len(found)-1]].insertion:
	case len(found) <= mostCompared:
		slices.SortFunc(found, func(a, b *dom.Node) int { return slices.CompareFunc(hostPath(a), hostPath(b), dom.CompareInTree) })
	default:
		found = slices.DeleteFunc(slices.Collect(w.doc.Root.DeepElements()), other)
	}
	for _, element := range found {
		w.forget(element)
	}
	return found
}

// hostPath lists the hosts of the shadow trees that n is in, from the outermost, and then n.
func hostPath(n *dom.Node) []*dom.Node {
	if host := n.Root().Host(); host != nil {
		return append(hostPath(host), n)
	}
	return []*dom.Node{n}
}
