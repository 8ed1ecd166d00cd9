package selector

import "github.com/hesod/hesod/engine/dom"

const (
	// longSearch is the number of elements from which a search for :has() is worth avoiding the next time.
	longSearch = 256
	// fewHolders is how many elements are sooner asked whether they are below an anchor than searched for.
	fewHolders = 64
)

// feature is a tag, an id, a class or an attribute's name.
type feature struct {
	kind testKind
	name string
}

var (
	wideAnchors dom.Slot[struct{}]
	holderLists dom.Slot[map[feature]*dom.ElementList] // on the root of a tree, or a wide parent
)

// holdersOf lists the elements below root that have the compound's rarest feature, in any case; nil if it names none, or the tree is XML.
func holdersOf(root *dom.Node, c *compound) *dom.ElementList {
	f, named := c.rarestFeature()
	if !named || root.Doc.XML {
		return nil
	}
	lists := holderLists.Ensure(root)
	if *lists == nil {
		*lists = map[feature]*dom.ElementList{}
	}
	if (*lists)[f] == nil {
		(*lists)[f] = f.holders(root)
	}
	return (*lists)[f]
}

func (f feature) holders(root *dom.Node) *dom.ElementList {
	name := dom.Lower(f.name)
	switch f.kind {
	case byID:
		return root.LiveElements("id", func(el *dom.Node) bool { return dom.Lower(el.Attr("id")) == name })
	case byClass:
		return root.LiveElements("class", func(el *dom.Node) bool { return dom.HasToken(dom.Lower(el.Attr("class")), name) })
	case byTag:
		return root.LiveElements("", func(el *dom.Node) bool { return dom.Lower(el.Name) == name })
	}
	// A foreign element's attribute may differ in case.
	return root.LiveElements(name, func(el *dom.Node) bool { return el.NS != dom.HTML || el.AttrIndex(name) >= 0 })
}

// leadsToHolder is leadsTo for an anchor with much below it. It starts from the few elements that could
// match, so that a rule such as body:has(.modal) does not search the page again after each change.
func (m *Matcher) leadsToHolder(chain []compound, anchor *dom.Node) (found, sure bool) {
	root := anchor.Root()
	if m.piercing || anchor == m.Host {
		return false, false
	}
	var holders *dom.ElementList
	for i := range chain {
		if holders = holdersOf(root, &chain[i]); holders != nil && holders.Len() == 0 {
			return false, true
		}
	}
	joint := chain[len(chain)-1].combinator
	if holders == nil || holders.Len() > fewHolders || joint != child && joint != descendant {
		return false, false
	}
	for i := range holders.Len() {
		el := holders.At(i)
		if (el.Parent == anchor || joint == descendant && anchor.Contains(el.Parent)) && m.continuesAt(chain, el) {
			return true, true
		}
	}
	return false, true
}
