package domapi

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/selector"
	"github.com/hesod/hesod/engine/webapi/webidl"
)

func init() {
	for _, name := range []string{"Document", "DocumentFragment", "Element"} {
		bind.Extend(name, parentNodeMembers)
	}
}

func parentNodeMembers() []bind.Member {
	return []bind.Member{
		webidl.Same("children", func(_ bind.Call, n *dom.Node) any { return htmlCollection(n, n.ChildElements()) }),
		getter("firstElementChild", func(n *dom.Node) *dom.Node { return n.FirstChild.ElementOnward() }),
		getter("lastElementChild", func(n *dom.Node) *dom.Node { return n.LastChild.ElementBackward() }),
		getter("childElementCount", func(n *dom.Node) int { return n.ChildElements().Len() }),
		nodesMethod("prepend", (*dom.Node).PrependAll),
		nodesMethod("append", (*dom.Node).AppendAll),
		nodesMethod("replaceChildren", (*dom.Node).ReplaceChildren),
		bind.Void("moveBefore", 2, func(c bind.Call, n *dom.Node) { c.Check(n.MoveBefore(nodeArg(c, 0), nullableNodeArg(c, 1))) }),
		bind.Method("querySelector", 1, func(c bind.Call, n *dom.Node) any { return selectorArg(c).First(n) }),
		bind.Method("querySelectorAll", 1, func(c bind.Call, n *dom.Node) any { return StaticNodeList(selectorArg(c).All(n)) }),
		unscopables(),
	}
}

// unscopables keeps the newer methods from hiding a page's globals of the same names in on… attributes.
func unscopables() bind.Member {
	return bind.Data("unscopables", func(*bind.Realm) any {
		var names bind.Dict
		for name := range strings.FieldsSeq("after append before prepend remove replaceChildren replaceWith slot") {
			names = append(names, name, true)
		}
		return names
	}).Under(goja.SymUnscopables)
}

func selectorArg(c bind.Call) *selector.List {
	list, err := selector.Parse(c.String(0))
	c.Check(err)
	return list
}

// nodesMethod is an operation whose arguments are any number of nodes and strings.
func nodesMethod(name string, operation func(*dom.Node, []*dom.Node) error) bind.Member {
	return bind.Void(name, 0, func(c bind.Call, n *dom.Node) {
		nodes := make([]*dom.Node, len(c.Args))
		for i, arg := range c.Args {
			if nodes[i], _ = bind.Unwrap[*dom.Node](c.Realm, arg); nodes[i] == nil {
				nodes[i] = n.Doc.CreateText(c.Text(arg))
			}
		}
		c.Check(operation(n, nodes))
	})
}

// elementSearches are the members that documents and elements share.
func elementSearches() []bind.Member {
	// A list is kept for its arguments, so that calling again in a loop costs nothing.
	kept := func(c bind.Call, n *dom.Node, key string, list func() dom.List) any {
		return c.Kept(n, searchKey{n.Doc, key}, func() any { return htmlCollection(n, list()) })
	}
	return []bind.Member{
		bind.Method("getElementsByTagName", 1, func(c bind.Call, n *dom.Node) any {
			name := c.String(0)
			return kept(c, n, "tag "+name, func() dom.List { return n.ElementsByTagName(name) })
		}),
		bind.Method("getElementsByTagNameNS", 2, func(c bind.Call, n *dom.Node) any {
			return htmlCollection(n, n.ElementsByTagNameNS(namespaceArg(c, 0), c.String(1)))
		}),
		bind.Method("getElementsByClassName", 1, func(c bind.Call, n *dom.Node) any {
			names := c.String(0)
			return kept(c, n, "class "+names, func() dom.List { return n.ElementsByClassName(names) })
		}),
	}
}

// searchKey holds the document too, since its kind decides whether case matters.
type searchKey struct {
	doc    *dom.Document
	search string
}

func getElementByID() bind.Member {
	return bind.Method("getElementById", 1, func(c bind.Call, n *dom.Node) any { return n.ElementByID(c.String(0)) })
}
