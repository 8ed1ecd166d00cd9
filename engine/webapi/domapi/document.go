package domapi

import (
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/markup"
	"github.com/hesod/hesod/engine/webapi/webidl"
)

// plainDocuments marks those from "new Document", which are XML but no XMLDocument.
var plainDocuments dom.Slot[struct{}]

func init() {
	bind.Define(bind.Interface{
		Name: "Document", Parent: "Node",
		Construct: func(bind.Call) any {
			root := dom.NewXMLDocument(nil, "application/xml").Root
			plainDocuments.Ensure(root)
			return root
		},
		Statics: func() []bind.Member {
			return []bind.Member{bind.Static("parseHTMLUnsafe", 1, func(c bind.Call) any { return markup.ParseDocument(c.String(0), nil, false).Root })}
		},
		Members: func() []bind.Member {
			return slices.Concat(documentAttributes(), documentFactories(), elementSearches())
		},
	})
}

func documentAttributes() []bind.Member {
	url := func(n *dom.Node) string { return n.Doc.URL.String() }
	encoding := func(n *dom.Node) string { return n.Doc.Encoding }
	return []bind.Member{
		webidl.Same("implementation", func(_ bind.Call, n *dom.Node) any { return &implementation{doc: n.Doc} }),
		getter("URL", url),
		getter("documentURI", url),
		getter("compatMode", func(n *dom.Node) string {
			if n.Doc.Mode == dom.Quirks {
				return "BackCompat"
			}
			return "CSS1Compat"
		}),
		getter("characterSet", encoding),
		getter("charset", encoding),
		getter("inputEncoding", encoding),
		getter("contentType", func(n *dom.Node) string { return n.Doc.ContentType }),
		getter("doctype", func(n *dom.Node) *dom.Node { return n.Doc.Doctype() }),
		getter("documentElement", func(n *dom.Node) *dom.Node { return n.Doc.DocumentElement() }),
		getElementByID(),
	}
}

func documentFactories() []bind.Member {
	return []bind.Member{
		bind.Method("createElement", 1, func(c bind.Call, n *dom.Node) any {
			element, err := n.Doc.CreateNamedElement(c.String(0))
			c.Check(err)
			return createdByScript(c, 1, element)
		}),
		bind.Method("createElementNS", 2, func(c bind.Call, n *dom.Node) any {
			element, err := n.Doc.CreateQualifiedElement(namespaceArg(c, 0), c.String(1))
			c.Check(err)
			return createdByScript(c, 2, element)
		}),
		bind.Method("createDocumentFragment", 0, func(_ bind.Call, n *dom.Node) any { return n.Doc.CreateFragment() }),
		bind.Method("createTextNode", 1, func(c bind.Call, n *dom.Node) any { return newData(c, n.Doc, dom.TextNode, c.String(0)) }),
		bind.Method("createComment", 1, func(c bind.Call, n *dom.Node) any { return newData(c, n.Doc, dom.CommentNode, c.String(0)) }),
		bind.Method("createCDATASection", 1, func(c bind.Call, n *dom.Node) any { return orThrow(n.Doc.CreateCDATA(c.String(0))) }),
		bind.Method("createProcessingInstruction", 2, func(c bind.Call, n *dom.Node) any {
			return orThrow(n.Doc.CreateInstruction(c.String(0), c.String(1)))
		}),
		bind.Method("createAttribute", 1, func(c bind.Call, n *dom.Node) any {
			return n.Doc.CreateAttr(dom.Attr{Name: n.Doc.FoldName(attrNameArg(c))})
		}),
		bind.Method("createAttributeNS", 2, func(c bind.Call, n *dom.Node) any { return n.Doc.CreateAttr(namespacedAttrArgs(c)) }),
		bind.Method("createEvent", 1, createEvent),
		bind.Method("createRange", 0, func(_ bind.Call, n *dom.Node) any { return emptyRange(n.Doc) }),
		bind.Method("createNodeIterator", 1, createNodeIterator),
		bind.Method("createTreeWalker", 1, createTreeWalker),
		bind.Method("importNode", 1, func(c bind.Call, n *dom.Node) any {
			node, deep := nodeArg(c, 0), c.Bool(1) && !c.Flag(1, "selfOnly")
			registry := registryOption(c, 1, n.Doc)
			if node.Type == dom.DocumentNode || node.Host() != nil {
				return dom.Throw("NotSupportedError", "A document or a shadow root cannot be imported.")
			}
			return upgradeTree(node.Import(n.Doc, deep, registry))
		}),
		bind.Method("adoptNode", 1, func(c bind.Call, n *dom.Node) any { return orThrow(c.Arg(0), n.Doc.AdoptNode(nodeArg(c, 0))) }),
	}
}
