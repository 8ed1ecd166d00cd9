package dom

import "slices"

// Clone copies n into doc, with its descendants if deep. A document is copied into a new one.
func (n *Node) Clone(doc *Document, deep bool) *Node { return n.clone(doc, deep, nil) }

// Import is Clone in which the elements that have no registry get this one.
func (n *Node) Import(doc *Document, deep bool, registry Registry) *Node {
	return n.clone(doc, deep, &registry)
}

func (n *Node) clone(doc *Document, deep bool, fallback *Registry) *Node {
	var clone *Node
	switch n.Type {
	case DocumentNode:
		from := n.Doc
		doc = NewDocument(from.URL)
		doc.XML, doc.ContentType, doc.Encoding, doc.Mode = from.XML, from.ContentType, from.Encoding, from.Mode
		clone = doc.Root
	case ElementNode:
		clone = doc.CreatePrefixedElement(n.NS, n.Prefix(), n.Name, slices.Clone(n.Attrs)...)
		clone.SetIsValue(n.IsValue())
	default:
		clone = doc.CreateData(n.Type, n.Name, n.Data)
		clone.NS, clone.Attrs = n.NS, slices.Clone(n.Attrs)
	}
	if fallback != nil && n.Type == ElementNode && n.LacksRegistry() {
		clone.SetRegistry(*fallback)
	} else {
		clone.SetRegistry(n.Registry())
	}
	if b := n.behavior(); b != nil && b.Cloned != nil {
		b.Cloned(n, clone)
	}
	if deep {
		n.cloneChildren(clone, fallback)
		if content := n.Content(); content != nil {
			content.cloneChildren(clone.Content(), nil)
		}
	}
	if root := n.ShadowRoot(); root != nil && root.Shadow().Clonable {
		copied := clone.attachShadow(root.Shadow().ShadowInit)
		copied.SetRegistry(root.Registry())
		root.cloneChildren(copied, nil)
	}
	return clone
}

func (n *Node) cloneChildren(into *Node, fallback *Registry) {
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		into.Append(c.clone(into.Doc, true, fallback))
	}
}
