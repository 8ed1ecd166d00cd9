package domapi

import (
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/reflected"
	"github.com/hesod/hesod/engine/window"
)

func init() {
	bind.Define(bind.Interface{Name: "Element", Parent: "Node", Members: func() []bind.Member {
		return slices.Concat(elementMembers(), attributeMethods(), attrNodeMethods(), elementSearches(), ARIAMembers())
	}})
}

func elementMembers() []bind.Member {
	matches := func(c bind.Call, n *dom.Node) any { return selectorArg(c).Matches(n) }
	return []bind.Member{
		getter("namespaceURI", func(n *dom.Node) any { return nullIfEmpty(n.NS) }),
		getter("prefix", func(n *dom.Node) any { return nullIfEmpty(n.Prefix()) }),
		getter("localName", func(n *dom.Node) string { return n.Name }),
		getter("tagName", (*dom.Node).NodeName),
		reflected.String("id"),
		reflected.String("className", "class"),
		reflected.String("slot"),
		reflected.TokenList("classList", "class"),
		reflected.TokenList("part", "part"),
		assignedSlot(),
		bind.Method("attachShadow", 1, attachShadow),
		bind.Getter("shadowRoot", func(c bind.Call, n *dom.Node) any {
			if root := n.OpenShadowRoot(); root != nil {
				notifierOf(window.Of(c)).watchSlots(n.Doc) // the parser may have attached it
				return root
			}
			return nil
		}),
		bind.Method("closest", 1, func(c bind.Call, n *dom.Node) any { return selectorArg(c).Closest(n) }),
		bind.Method("matches", 1, matches),
		bind.Method("webkitMatchesSelector", 1, matches),
		bind.Method("insertAdjacentElement", 2, func(c bind.Call, n *dom.Node) any {
			return insertAdjacent(c, n, c.String(0), typedNodeArg(c, 1, dom.ElementNode, "Element"))
		}),
		bind.Void("insertAdjacentText", 2, func(c bind.Call, n *dom.Node) {
			insertAdjacent(c, n, c.String(0), n.Doc.CreateText(c.String(1)))
		}),
	}
}

func insertAdjacent(c bind.Call, n *dom.Node, where string, node *dom.Node) *dom.Node {
	parent, before, err := n.Adjacent(where)
	c.Check(err)
	if parent == nil {
		return nil
	}
	c.Check(parent.InsertBefore(node, before))
	return node
}
