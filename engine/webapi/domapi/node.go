package domapi

import (
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/webidl"
)

func init() {
	bind.Define(bind.Interface{Name: "Node", Parent: "EventTarget", Members: func() []bind.Member {
		return slices.Concat(nodeConstants(), nodeAttributes(), nodeQueries(), nodeMutations())
	}})
}

func nodeConstants() []bind.Member {
	members := webidl.Constants(1, "", `ELEMENT_NODE ATTRIBUTE_NODE TEXT_NODE CDATA_SECTION_NODE ENTITY_REFERENCE_NODE ENTITY_NODE
		PROCESSING_INSTRUCTION_NODE COMMENT_NODE DOCUMENT_NODE DOCUMENT_TYPE_NODE
		DOCUMENT_FRAGMENT_NODE NOTATION_NODE`)
	return append(members, bitConstants("DOCUMENT_POSITION_", "DISCONNECTED PRECEDING FOLLOWING CONTAINS CONTAINED_BY IMPLEMENTATION_SPECIFIC")...)
}

// bitConstants declares names whose values are 1, 2, 4 and so on.
func bitConstants(prefix, names string) []bind.Member {
	var members []bind.Member
	for bit, name := range strings.Fields(names) {
		members = append(members, bind.Constant(prefix+name, 1<<bit))
	}
	return members
}

func nodeAttributes() []bind.Member {
	hasValue := func(n *dom.Node) bool { return n.IsCharacterData() || n.Type == dom.AttributeNode }
	hasText := func(n *dom.Node) bool { return n.Type != dom.DocumentNode && n.Type != dom.DoctypeNode }
	return []bind.Member{
		getter("nodeType", func(n *dom.Node) int { return int(n.Type) }),
		getter("nodeName", (*dom.Node).NodeName),
		getter("baseURI", func(n *dom.Node) string { return n.Doc.BaseURL().String() }),
		getter("isConnected", (*dom.Node).Connected),
		getter("ownerDocument", func(n *dom.Node) *dom.Node {
			if n.Type == dom.DocumentNode {
				return nil
			}
			return n.Doc.Root
		}),
		getter("parentNode", func(n *dom.Node) *dom.Node { return n.Parent }),
		getter("parentElement", (*dom.Node).ParentElement),
		webidl.Same("childNodes", func(_ bind.Call, n *dom.Node) any {
			return &Collection{List: n.ChildNodes(), Interface: "NodeList", Root: n}
		}),
		getter("firstChild", func(n *dom.Node) *dom.Node { return n.FirstChild }),
		getter("lastChild", func(n *dom.Node) *dom.Node { return n.LastChild }),
		getter("previousSibling", func(n *dom.Node) *dom.Node { return n.PrevSibling }),
		getter("nextSibling", func(n *dom.Node) *dom.Node { return n.NextSibling }),
		textAccessor("nodeValue", hasValue),
		textAccessor("textContent", hasText),
	}
}

// textAccessor is the text content of the nodes that have it, and null on the rest.
func textAccessor(name string, has func(*dom.Node) bool) bind.Member {
	convert := func(c bind.Call, i int) string { return c.StringOr(i, "") }
	return bind.Accessor(name,
		func(c bind.Call, n *dom.Node) any {
			if !has(n) {
				return nil
			}
			return textOf(c, n)
		},
		func(c bind.Call, n *dom.Node) {
			if has(n) {
				assignText(c, n, convert)
			} else {
				convert(c, 0)
			}
		})
}

func nodeQueries() []bind.Member {
	return []bind.Member{
		bind.Method("hasChildNodes", 0, func(_ bind.Call, n *dom.Node) any { return n.FirstChild != nil }),
		bind.Method("getRootNode", 0, func(c bind.Call, n *dom.Node) any {
			if c.Flag(0, "composed") {
				return n.ComposedRoot()
			}
			return n.Root()
		}),
		bind.Method("contains", 1, func(c bind.Call, n *dom.Node) any { return n.Contains(nullableNodeArg(c, 0)) }),
		bind.Method("isEqualNode", 1, func(c bind.Call, n *dom.Node) any { return n.Equal(nullableNodeArg(c, 0)) }),
		bind.Method("isSameNode", 1, func(c bind.Call, n *dom.Node) any { return n == nullableNodeArg(c, 0) }),
		bind.Method("compareDocumentPosition", 1, func(c bind.Call, n *dom.Node) any { return int(n.PositionOf(nodeArg(c, 0))) }),
		bind.Method("lookupPrefix", 1, func(c bind.Call, n *dom.Node) any { return nullIfEmpty(n.LookupPrefix(namespaceArg(c, 0))) }),
		bind.Method("lookupNamespaceURI", 1, func(c bind.Call, n *dom.Node) any { return nullIfEmpty(n.LookupNamespace(c.StringOr(0, ""))) }),
		bind.Method("isDefaultNamespace", 1, func(c bind.Call, n *dom.Node) any { return namespaceArg(c, 0) == n.LookupNamespace("") }),
	}
}

func nodeMutations() []bind.Member {
	return []bind.Member{
		bind.Method("appendChild", 1, func(c bind.Call, n *dom.Node) any {
			return orThrow(c.Arg(0), n.InsertBefore(nodeArg(c, 0), nil))
		}),
		bind.Method("insertBefore", 2, func(c bind.Call, n *dom.Node) any {
			return orThrow(c.Arg(0), n.InsertBefore(nodeArg(c, 0), nullableNodeArg(c, 1)))
		}),
		bind.Method("replaceChild", 2, func(c bind.Call, n *dom.Node) any {
			return orThrow(c.Arg(1), n.ReplaceChild(nodeArg(c, 0), nodeArg(c, 1)))
		}),
		bind.Method("removeChild", 1, func(c bind.Call, n *dom.Node) any { return orThrow(c.Arg(0), n.RemoveChild(nodeArg(c, 0))) }),
		bind.Void("normalize", 0, func(_ bind.Call, n *dom.Node) { n.Normalize() }),
		bind.Method("cloneNode", 0, func(c bind.Call, n *dom.Node) any { return cloneNode(n, c.Bool(0)) }),
	}
}

func cloneNode(n *dom.Node, deep bool) any {
	if n.Host() != nil {
		return dom.Throw("NotSupportedError", "ShadowRoot nodes are not clonable.")
	}
	clone := n.Clone(n.Doc, deep)
	if plainDocuments.Get(n) != nil {
		plainDocuments.Ensure(clone)
	}
	return upgradeTree(clone)
}
