package dom

import "strings"

// Prefix is the part of the name before its colon, if the attribute has a namespace.
func (a Attr) Prefix() string {
	return strings.TrimSuffix(strings.TrimSuffix(a.Name, a.LocalName()), ":")
}

// namespaceScope is the element whose declarations are the nearest to n, or nil.
func (n *Node) namespaceScope() *Node {
	switch n.Type {
	case ElementNode:
		return n
	case DocumentNode:
		return n.Doc.DocumentElement()
	case AttributeNode:
		return n.OwnerElement()
	}
	return n.ParentElement()
}

// LookupNamespace is the namespace that a prefix stands for at n; the prefix "" is the default.
func (n *Node) LookupNamespace(prefix string) Namespace {
	for e := n.namespaceScope(); e != nil; e = e.ParentElement() {
		switch {
		case prefix == "xml":
			return XML
		case prefix == "xmlns":
			return XMLNS
		case e.NS != "" && e.Prefix() == prefix:
			return e.NS
		}
		for _, a := range e.Attrs {
			if declared, ok := a.DeclaredPrefix(); ok && declared == prefix {
				return Namespace(a.Value)
			}
		}
	}
	return ""
}

// LookupPrefix is a prefix that stands for ns at n, or "".
func (n *Node) LookupPrefix(ns Namespace) string {
	for e := n.namespaceScope(); e != nil && ns != ""; e = e.ParentElement() {
		if e.NS == ns && e.Prefix() != "" {
			return e.Prefix()
		}
		for _, a := range e.Attrs {
			if declared, _ := a.DeclaredPrefix(); declared != "" && a.Value == string(ns) {
				return declared
			}
		}
	}
	return ""
}

// DeclaredPrefix is the prefix that an xmlns attribute binds, "" for the default; false for any other attribute.
func (a Attr) DeclaredPrefix() (string, bool) {
	if a.NS != XMLNS || a.Name == "xmlns" {
		return "", a.NS == XMLNS
	}
	return a.LocalName(), true
}
