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
			if root := n.ShadowRoot(); root != nil && !root.Shadow().Closed {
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

func attributeMethods() []bind.Member {
	value := func(n *dom.Node, i int) any {
		if i < 0 {
			return nil
		}
		return n.Attrs[i].Value
	}
	return []bind.Member{
		bind.Method("hasAttributes", 0, func(_ bind.Call, n *dom.Node) any { return len(n.Attrs) > 0 }),
		bind.Method("getAttributeNames", 0, func(_ bind.Call, n *dom.Node) any { return attributeNames(n) }),
		bind.Method("getAttribute", 1, func(c bind.Call, n *dom.Node) any { return value(n, attrByName(c, n)) }),
		bind.Method("getAttributeNS", 2, func(c bind.Call, n *dom.Node) any { return value(n, attrByNamespace(c, n)) }),
		bind.Method("hasAttribute", 1, func(c bind.Call, n *dom.Node) any { return attrByName(c, n) >= 0 }),
		bind.Method("hasAttributeNS", 2, func(c bind.Call, n *dom.Node) any { return attrByNamespace(c, n) >= 0 }),
		bind.Void("removeAttribute", 1, func(c bind.Call, n *dom.Node) { n.RemoveAttrAt(attrByName(c, n)) }),
		bind.Void("removeAttributeNS", 2, func(c bind.Call, n *dom.Node) { n.RemoveAttrAt(attrByNamespace(c, n)) }),
		bind.Void("setAttribute", 2, func(c bind.Call, n *dom.Node) { n.SetAttr(n.AttrName(attrNameArg(c)), c.String(1)) }),
		bind.Void("setAttributeNS", 3, func(c bind.Call, n *dom.Node) {
			attr := namespacedAttrArgs(c)
			attr.Value = c.String(2)
			n.SetAttrNS(attr)
		}),
		bind.Method("toggleAttribute", 1, func(c bind.Call, n *dom.Node) any {
			name := n.AttrName(attrNameArg(c))
			present := n.AttrIndex(name) < 0
			if c.Has(1) && c.Bool(1) != present {
				return !present
			}
			n.ToggleAttr(name, present)
			return present
		}),
	}
}

func attributeNames(n *dom.Node) []string {
	names := make([]string, len(n.Attrs))
	for i, attr := range n.Attrs {
		names[i] = attr.Name
	}
	return names
}

// attrFinder gives the position of the attribute that a call's arguments name, or -1.
type attrFinder func(bind.Call, *dom.Node) int

func attrByName(c bind.Call, n *dom.Node) int { return n.AttrIndex(n.AttrName(c.String(0))) }

func attrByNamespace(c bind.Call, n *dom.Node) int {
	return n.AttrIndexNS(namespaceArg(c, 0), c.String(1))
}

func attrNameArg(c bind.Call) string {
	name := c.String(0)
	if !dom.IsAttrName(name) {
		c.Check(dom.InvalidName(name))
	}
	return name
}

func namespacedAttrArgs(c bind.Call) dom.Attr {
	attr := dom.Attr{NS: namespaceArg(c, 0), Name: c.String(1)}
	_, _, err := dom.SplitName(attr.NS, attr.Name, dom.IsAttrName)
	c.Check(err)
	return attr
}
