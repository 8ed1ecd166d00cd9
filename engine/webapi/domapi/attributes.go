package domapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
)

// attributeMethods are Element's members that deal in the names and values of attributes.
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
