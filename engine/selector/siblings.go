package selector

import (
	"slices"

	"github.com/hesod/hesod/engine/dom"
)

// What a matcher learns about a long row of siblings goes with it. What is here outlives it, and changes to the tree.

// holdersBeside lists, in tree order, the siblings before el or after it that could match a compound, unless they may be many.
func holdersBeside(el *dom.Node, c *compound, after bool) (beside []*dom.Node, sure bool) {
	holders := holdersOf(el.Parent, c)
	if holders == nil || holders.Len() > fewHolders {
		return nil, false
	}
	for _, holder := range holders.Nodes() {
		if holder.Parent == el.Parent && holder != el && precedes(holder, el) != after {
			beside = append(beside, holder)
		}
	}
	return beside, true
}

// landmark is the index of a node that many siblings are compared with, or -1 until a second is.
type landmark struct {
	doc     *dom.Document
	version uint64
	index   int
}

var landmarks dom.Slot[landmark]

// precedes is quick for a sibling that is near the last one asked about, or near the end.
func precedes(mark, sibling *dom.Node) bool {
	l, version := landmarks.Ensure(mark), mark.Doc.NamesVersion(mark.Parent.ChildNodes())
	if l.doc != mark.Doc || l.version != version {
		*l = landmark{mark.Doc, version, -1}
		return dom.CompareInTree(mark, sibling) < 0
	}
	if l.index < 0 {
		l.index = mark.Index()
	}
	return l.index < sibling.Index()
}

// countedChildren has, on a wide parent, the children that count for :nth-child(… of S), by the text of S.
var countedChildren dom.Slot[map[string]*dom.ElementList]

// followCounted starts such a list, if S depends on nothing but a child's own name and attributes.
func followCounted(pos *position, parent *dom.Node) {
	const most = 8
	attrs, isLocal := pos.of.ownAttributes()
	if !isLocal {
		return
	}
	lists := countedChildren.Ensure(parent)
	if *lists == nil || len(*lists) == most {
		*lists = map[string]*dom.ElementList{}
	}
	(*lists)[pos.ofText] = parent.LiveElements(attrs, func(el *dom.Node) bool {
		var m Matcher
		return el.Parent == parent && m.matchesAny(pos.of, el)
	})
}

// ownAttributes names the attributes that l tests, and reports whether it tests nothing else but the tag, of no other element.
func (l *List) ownAttributes() (names string, isLocal bool) {
	isLocal = true
	w := testWalk{visit: func(t *test, _ bool) {
		switch {
		case !slices.Contains([]testKind{byTag, byID, byClass, byAttribute, byIs, byNot}, t.kind):
			isLocal = false
		case t.kind == byID || t.kind == byClass:
			names += "id class "
		case t.kind == byAttribute:
			names, isLocal = names+t.attribute.name+" "+t.attribute.lowerName+" ", isLocal && !t.attribute.namespace.written
		}
	}}
	w.list(l, true)
	return names, isLocal && !w.combined
}
