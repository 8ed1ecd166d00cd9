package domapi

import (
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/wrapped"
)

type namedNodeMap struct {
	wrapped.Value
	element *dom.Node
}

func init() {
	bind.DefineFor[*namedNodeMap](bind.Interface{Name: "NamedNodeMap", Members: namedNodeMapMembers})
}

func (m *namedNodeMap) length() int { return len(m.element.Attrs) }

// names leaves out those that getNamedItem could not find, for their case.
func (m *namedNodeMap) names() []string {
	return slices.DeleteFunc(attributeNames(m.element), func(name string) bool { return m.element.AttrName(name) != name })
}

func namedNodeMapMembers() []bind.Member {
	method := func(name string, required int, call func(bind.Call, *dom.Node) any) bind.Member {
		return bind.Method(name, required, func(c bind.Call, m *namedNodeMap) any { return call(c, m.element) })
	}
	return []bind.Member{
		bind.Properties[*namedNodeMap]{
			Length: (*namedNodeMap).length,
			Item:   func(_ bind.Call, m *namedNodeMap, i int) any { return m.element.AttrNode(i) },
			Names:  (*namedNodeMap).names,
			Named: func(_ bind.Call, m *namedNodeMap, name string) (any, bool) {
				attr := m.element.AttrNode(m.element.AttrIndex(name))
				return attr, attr != nil && m.element.AttrName(name) == name
			},
		}.Member(),
		bind.ArrayLike(),
		getter("length", (*namedNodeMap).length),
		method("item", 1, func(c bind.Call, n *dom.Node) any { return n.AttrNode(c.Uint(0)) }),
		method("getNamedItem", 1, attrNodeGetter(attrByName)),
		method("getNamedItemNS", 2, attrNodeGetter(attrByNamespace)),
		method("setNamedItem", 1, setAttrNode),
		method("setNamedItemNS", 1, setAttrNode),
		method("removeNamedItem", 1, attrNodeRemover(attrByName)),
		method("removeNamedItemNS", 2, attrNodeRemover(attrByNamespace)),
	}
}
