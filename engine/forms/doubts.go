package forms

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
)

// doubts lists the elements at or below which a control may have stopped being valid, or may have left its radio group unchecked.
// It accounts for each step of a document's version, so a change that it does not know puts everything in doubt.
type doubts struct {
	doc *dom.Document
	// latest has the last few of those that heard counts.
	latest []*dom.Node
	heard  int
	// regrouped counts the changes that may have put radio buttons in other groups, or made a group required.
	regrouped int
	// through is the version that is accounted for. If early, that took in a change that may yet be told of.
	through uint64
	early   bool
}

var documentDoubts dom.Slot[doubts]

func doubtsOf(doc *dom.Document) *doubts {
	d := documentDoubts.Ensure(doc.Root)
	if d.doc == nil {
		d.doc = doc
		doc.Watch(&dom.Watcher{AttrChanged: d.attrChanged, ChildrenChanged: d.childrenChanged})
	}
	if d.through != doc.Version {
		d.doubtAll()
		d.early = true
	}
	return d
}

func (d *doubts) doubtAll() {
	*d = doubts{doc: d.doc, heard: d.heard + 1, regrouped: d.regrouped, through: d.doc.Version}
}

// explain accounts for one step by a change at n, which is in doubt if it is a control or part of one.
func (d *doubts) explain(n *dom.Node) {
	if d.through++; d.through != d.doc.Version || d.early {
		d.doubtAll()
	}
	if sel := n.Parent.Closest(atom.Select); sel != nil {
		d.doubt(sel)
	}
	if isSubmittable(n) {
		d.doubt(n)
	}
}

func (d *doubts) doubt(n *dom.Node) {
	const most = 32
	if len(d.latest) == most {
		d.latest = slices.Delete(d.latest, 0, most/2)
	}
	d.latest, d.heard = append(d.latest, n), d.heard+1
}

func (d *doubts) attrChanged(c dom.AttrChange) {
	switch d.explain(c.Element); c.Name {
	case "disabled":
		d.doubt(c.Element)
	case "form", "id", "name", "required", "type":
		d.regrouped++
	}
}

func (d *doubts) childrenChanged(c dom.ChildChange) {
	d.explain(c.Parent)
	for _, moved := range [...][]*dom.Node{c.Removed, c.Added} {
		for _, n := range moved {
			if n.Tag == atom.Legend {
				d.doubt(c.Parent) // only the first escapes a disabled fieldset
			}
			if n.IsElement() {
				d.doubt(n)
				d.regrouped++
			}
		}
	}
}
