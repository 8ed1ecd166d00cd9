package dom

import "slices"

var contentDocuments Slot[*Document]

// ContentDocument is the document that an iframe or frame element shows, of whatever origin, or nil.
func (n *Node) ContentDocument() *Document {
	if content := contentDocuments.Get(n); content != nil {
		return *content
	}
	return nil
}

// SetContentDocument makes the element show a document, or none.
func (n *Node) SetContentDocument(doc *Document) {
	content := contentDocuments.Ensure(n)
	if old := *content; old != nil {
		old.Container = nil
	}
	n.Doc.Containers = slices.DeleteFunc(n.Doc.Containers, func(other *Node) bool { return other == n })
	if *content = doc; doc != nil {
		doc.Container, n.Doc.Containers = n, append(n.Doc.Containers, n)
	}
	n.Doc.Version++
}

// Outermost is the document that shows d through any number of frames, or else d.
func (d *Document) Outermost() *Document {
	for d.Container != nil {
		d = d.Container.Doc
	}
	return d
}
