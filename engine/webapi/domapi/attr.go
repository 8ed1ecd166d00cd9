package domapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/webidl"
)

func init() {
	bind.Define(bind.Interface{Name: "Attr", Parent: "Node", Members: func() []bind.Member {
		return []bind.Member{
			getter("namespaceURI", func(n *dom.Node) any { return nullIfEmpty(n.NS) }),
			getter("prefix", func(n *dom.Node) any { return nullIfEmpty(n.AsAttr().Prefix()) }),
			getter("localName", func(n *dom.Node) string { return n.AsAttr().LocalName() }),
			getter("name", (*dom.Node).NodeName),
			bind.Accessor("value",
				func(_ bind.Call, n *dom.Node) any { return n.Data },
				func(c bind.Call, n *dom.Node) { n.SetTextContent(c.String(0)) }),
			getter("ownerElement", (*dom.Node).OwnerElement),
			getter("specified", func(*dom.Node) bool { return true }),
		}
	}})
}

// attrNodeMethods are Element's members that deal in attribute nodes.
func attrNodeMethods() []bind.Member {
	return []bind.Member{
		webidl.Same("attributes", func(_ bind.Call, n *dom.Node) any { return &namedNodeMap{element: n} }),
		bind.Method("getAttributeNode", 1, attrNodeGetter(attrByName)),
		bind.Method("getAttributeNodeNS", 2, attrNodeGetter(attrByNamespace)),
		bind.Method("setAttributeNode", 1, setAttrNode),
		bind.Method("setAttributeNodeNS", 1, setAttrNode),
		bind.Method("removeAttributeNode", 1, attrNodeRemover(func(c bind.Call, n *dom.Node) int {
			if attr := typedNodeArg(c, 0, dom.AttributeNode, "Attr"); attr.OwnerElement() == n {
				return n.AttrIndexNS(attr.NS, attr.AsAttr().LocalName())
			}
			return -1
		})),
	}
}

func attrNodeGetter(find attrFinder) func(bind.Call, *dom.Node) any {
	return func(c bind.Call, n *dom.Node) any { return n.AttrNode(find(c, n)) }
}

func attrNodeRemover(find attrFinder) func(bind.Call, *dom.Node) any {
	return func(c bind.Call, n *dom.Node) any {
		i := find(c, n)
		if i < 0 {
			return dom.Throw("NotFoundError", "The element has no such attribute.")
		}
		attr := n.AttrNode(i)
		n.RemoveAttrAt(i)
		return attr
	}
}

func setAttrNode(c bind.Call, n *dom.Node) any {
	return orThrow(n.SetAttrNode(typedNodeArg(c, 0, dom.AttributeNode, "Attr")))
}
