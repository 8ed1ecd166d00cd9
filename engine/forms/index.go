package forms

import (
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/markup"
)

// index groups the controls of one tree. One walk serves all of its forms, and
// it follows the tree from then on, so a loop over a form's fields stays linear.
type index struct {
	*dom.Groups[indexKey]
	// A form attribute counts only while the tree is connected.
	connected bool
	doc       *dom.Document
}

type indexKey struct {
	groupKey
	kind indexKind
}

type indexKind uint8

const (
	ownedControls indexKind = iota
	listedControls
	namedControls
	submitButtons
	radioButtons
	requiredRadioButtons
)

type controlSet map[*dom.Node]bool

// The tied controls are indexed ones that belong to a form which need not be around them.
var (
	indexes      dom.Slot[index]                 // on the root of a tree
	tiedByParser dom.Slot[controlSet]            // on a form
	tiedByID     dom.Slot[map[string]controlSet] // on the root of a document, by the id that connected controls name
)

// grouped lists controls in the tree of member. The list holds until the tree changes.
func grouped(member *dom.Node, kind indexKind, key groupKey) []*dom.Node {
	root := member.Root()
	x := indexes.Ensure(root)
	if x.doc != root.Doc || x.connected != root.Connected() {
		*x = index{dom.GroupBy(root.LiveElements("form id name type required command commandfor", IsListed), indexKeys), root.Connected(), root.Doc}
	}
	return x.Of(indexKey{key, kind})
}

func indexKeys(n *dom.Node, keys []indexKey) []indexKey {
	noteTie(n)
	if form := Owner(n); form != nil {
		keys = append(keys, indexKey{groupKey{scope: form}, ownedControls})
		if IsSubmitButton(n) {
			keys = append(keys, indexKey{groupKey{scope: form}, submitButtons})
		}
		if !Is(n, "image") {
			keys = append(keys, indexKey{groupKey{scope: form}, listedControls})
			for _, name := range namesOf(n, nil) {
				keys = append(keys, indexKey{groupKey{form, name}, namedControls})
			}
		}
	}
	if key, isRadio := groupOf(n); isRadio {
		if keys = append(keys, indexKey{key, radioButtons}); n.HasAttr("required") {
			keys = append(keys, indexKey{key, requiredRadioButtons})
		}
	}
	return keys
}

// namesOf appends an element's id and name, each once and neither empty.
func namesOf(n *dom.Node, names []string) []string {
	id, name := n.Attr("id"), n.Attr("name")
	if id != "" {
		names = append(names, id)
	}
	if name != "" && name != id {
		names = append(names, name)
	}
	return names
}

func noteTie(n *dom.Node) {
	if form := markup.ParsedFormOwner(n); form != nil {
		tied := tiedByParser.Ensure(form)
		*tied = tied.with(n)
	}
	if id := n.Attr("form"); id != "" && n.Connected() {
		all := tiedByID.Ensure(n.Doc.Root)
		if *all == nil {
			*all = map[string]controlSet{}
		}
		(*all)[id] = (*all)[id].with(n)
	}
}

func (s controlSet) with(n *dom.Node) controlSet {
	if s == nil {
		s = controlSet{}
	}
	s[n] = true
	return s
}

// reindex is for a control or a form that has moved or changed.
func reindex(n *dom.Node) {
	for above := n; above.Parent != nil; above = above.Parent {
		if x := indexes.Get(above); x != nil {
			*x = index{} // from when it was a root, which it may be again
		}
	}
	byID := tiedByID.Value(n.Doc.Root)
	if n.Tag == atom.Form {
		tiedByParser.Value(n).reconsider()
		byID[n.Attr("id")].reconsider()
	} else if id := n.Attr("form"); !n.Connected() {
		if delete(byID[id], n); len(byID[id]) == 0 {
			delete(byID, id)
		}
	}
}

// reconsider empties the set. Those that are still tied join it again as they are indexed.
func (s controlSet) reconsider() {
	for n := range s {
		if x := indexes.Value(n.Root()); x.Groups != nil {
			x.Reconsider(n)
		}
	}
	clear(s)
}
