package dom

import "slices"

// Clone copies n into doc, with its descendants if deep. A document is copied into a new one.
func (n *Node) Clone(doc *Document, deep bool) *Node {
	var clone *Node
	switch n.Type {
	case DocumentNode:
		from := n.Doc
		doc = NewDocument(from.URL)
		doc.XML, doc.ContentType, doc.Encoding, doc.Mode = from.XML, from.ContentType, from.Encoding, from.Mode
		clone = doc.Root
	case ElementNode:
		clone = doc.CreatePrefixedElement(n.NS, n.Prefix(), n.Name, slices.Clone(n.Attrs)...)
	default:
		clone = doc.CreateData(n.Type, n.Name, n.Data)
		clone.NS, clone.Attrs = n.NS, slices.Clone(n.Attrs)
	}
	if b := n.behavior(); b != nil && b.Cloned != nil {
		b.Cloned(n, clone)
	}
	if deep {
		n.cloneChildren(clone)
		if content := n.Content(); content != nil {
			content.cloneChildren(clone.Content())
		}
	}
	if root := n.ShadowRoot(); root != nil && root.Shadow().Clonable {
		root.cloneChildren(clone.attachShadow(root.Shadow().ShadowInit))
	}
	return clone
}

func (n *Node) cloneChildren(into *Node) {
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		into.Append(c.Clone(into.Doc, true))
	}
}
