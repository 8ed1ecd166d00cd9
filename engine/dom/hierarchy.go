package dom

func hierarchyError(why string) error { return Throw("HierarchyRequestError", "%s", why) }

// checkInsertion says whether node may go before child in n, once replaced (which may be nil) is gone.
func (n *Node) checkInsertion(node, child, replaced *Node) error {
	if n.Type != DocumentNode && n.Type != FragmentNode && n.Type != ElementNode {
		return hierarchyError("This node type does not support this method.")
	}
	switch {
	case node.encloses(n):
		return hierarchyError("The new child element contains the parent.")
	case child != nil && child.Parent != n:
		return Throw("NotFoundError", "The reference node is not a child of this node.")
	case node.Type == DocumentNode || node.Type == AttributeNode,
		node.Type == DoctypeNode && n.Type != DocumentNode:
		return hierarchyError("Nodes of this type may not be inserted here.")
	case n.Type == DocumentNode:
		return n.checkDocumentChildren(node, child, replaced)
	}
	return nil
}

// checkDocumentChildren holds a document to one doctype, then one element, and no text.
func (n *Node) checkDocumentChildren(node, child, replaced *Node) error {
	added := []*Node{node}
	if node.Type == FragmentNode {
		added = node.Children()
	}
	var result []*Node
	for c := n.FirstChild; ; c = c.NextSibling {
		if c == child {
			result = append(result, added...)
		}
		if c == nil {
			break
		}
		if c != replaced {
			result = append(result, c)
		}
	}
	var sawDoctype, sawElement bool
	for _, c := range result {
		switch {
		case c.IsText():
			return hierarchyError("A document may not have text as a child.")
		case c.Type == ElementNode && sawElement:
			return hierarchyError("Only one element on document allowed.")
		case c.Type == DoctypeNode && (sawDoctype || sawElement):
			return hierarchyError("Only one doctype is allowed, before the element.")
		}
		sawElement = sawElement || c.Type == ElementNode
		sawDoctype = sawDoctype || c.Type == DoctypeNode
	}
	return nil
}

// encloses is Contains through shadow roots and template content.
func (n *Node) encloses(other *Node) bool {
	if n.FirstChild == nil && n.rare == nil {
		return n == other
	}
	for other != nil && other != n {
		other = other.parentOrOwner()
	}
	return other != nil
}

// parentOrOwner also climbs out of shadow trees and template content.
func (n *Node) parentOrOwner() *Node {
	if n.rare != nil && n.rare.template != nil {
		return n.rare.template
	}
	return n.ParentOrHost()
}
