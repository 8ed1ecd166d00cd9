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

// tie is what a control outside its form has to it: the form itself, from the parser, or an id.
type tie struct {
	form *dom.Node
	id   string
}

var (
	indexes dom.Slot[index]                      // on the root of a tree
	ties    dom.Slot[map[tie]map[*dom.Node]bool] // on the root of a document: the indexed controls that have each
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
	for _, t := range [...]tie{{form: markup.ParsedFormOwner(n)}, {id: n.Attr("form")}} {
		if t == (tie{}) {
			continue
		}
		all := ties.Ensure(n.Doc.Root)
		if *all == nil {
			*all = map[tie]map[*dom.Node]bool{}
		}
		if (*all)[t] == nil {
			(*all)[t] = map[*dom.Node]bool{}
		}
		(*all)[t][n] = true
	}
}

// reindex is for a control or a form that has moved or changed.
func reindex(n *dom.Node) {
	for above := n; above.Parent != nil; above = above.Parent {
		if x := indexes.Get(above); x != nil {
			*x = index{} // from when it was a root, which it may be again
		}
	}
	if n.Tag == atom.Form {
		reindexTied(n.Doc, tie{form: n})
		reindexTied(n.Doc, tie{id: n.Attr("id")})
	}
}

func reindexTied(doc *dom.Document, t tie) {
	all := ties.Value(doc.Root)
	for n := range all[t] {
		if x := indexes.Value(n.Root()); x.Groups != nil {
			x.Reconsider(n)
		}
	}
	delete(all, t)
}
