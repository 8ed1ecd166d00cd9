package domapi

import (
	"cmp"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
)

// The interfaces of elements, by local name.
var htmlInterfaces, svgInterfaces = map[string]string{}, map[string]string{}

// DefineElement declares the interface of some HTML elements. Its Parent
// defaults to HTMLElement, and custom elements can extend it.
func DefineElement(i bind.Interface, tags ...string) {
	i.Parent = cmp.Or(i.Parent, "HTMLElement")
	if i.Construct == nil {
		i.Construct = customElementConstructor(i.Name)
	}
	defineTags(htmlInterfaces, i, tags)
}

// DefineSVGElement declares the interface of some SVG elements.
func DefineSVGElement(i bind.Interface, tags ...string) {
	defineTags(svgInterfaces, i, tags)
}

func defineTags(interfaces map[string]string, i bind.Interface, tags []string) {
	bind.Define(i)
	for _, tag := range tags {
		interfaces[tag] = i.Name
	}
}

// plainTags are the elements of HTML that have no interface of their own.
const plainTags = `abbr acronym address article aside b basefont bdi bdo big center cite code dd dfn dt em figcaption
figure footer header hgroup i kbd main mark nav nobr noembed noframes noscript plaintext rb rp rt rtc ruby s samp
search section small strike strong sub summary sup tt u var wbr`

func init() {
	DefineElement(bind.Interface{Name: "HTMLElement", Parent: "Element"}, dom.Tokens(plainTags)...)
	bind.Define(bind.Interface{Name: "HTMLUnknownElement", Parent: "HTMLElement"})
	bind.Define(bind.Interface{Name: "SVGElement", Parent: "Element"})
	bind.Define(bind.Interface{Name: "MathMLElement", Parent: "Element"})
	bind.Define(bind.Interface{Name: "HTMLDocument", Parent: "Document"})
	bind.Define(bind.Interface{Name: "XMLDocument", Parent: "Document"})
	bind.Classify(nodeInterface)
}

func htmlInterface(tag string) string {
	if name := htmlInterfaces[tag]; name != "" {
		return name
	}
	if dom.IsCustomElementName(tag) {
		return "HTMLElement"
	}
	return "HTMLUnknownElement"
}

func nodeInterface(n *dom.Node) string {
	switch n.Type {
	case dom.ElementNode:
		return elementInterface(n)
	case dom.AttributeNode:
		return "Attr"
	case dom.TextNode:
		return "Text"
	case dom.CDATASectionNode:
		return "CDATASection"
	case dom.ProcessingInstructionNode:
		return "ProcessingInstruction"
	case dom.CommentNode:
		return "Comment"
	case dom.DoctypeNode:
		return "DocumentType"
	case dom.DocumentNode:
		if plainDocuments.Get(n) != nil {
			return "Document"
		}
		if n.Doc.XML {
			return "XMLDocument"
		}
		return "HTMLDocument"
	}
	if n.Host() != nil {
		return "ShadowRoot"
	}
	return "DocumentFragment"
}

func elementInterface(n *dom.Node) string {
	switch n.NS {
	case dom.HTML:
		if failedElements.Get(n) != nil {
			return "HTMLUnknownElement"
		}
		return htmlInterface(n.Name)
	case dom.SVG:
		return cmp.Or(svgInterfaces[n.Name], "SVGElement")
	case dom.MathML:
		return "MathMLElement"
	}
	return "Element"
}
