package dom

import "golang.org/x/net/html/atom"

// Href is the address of a link of HTML or SVG, as it is written; false for any other node.
func (n *Node) Href() (string, bool) {
	switch {
	case n.Tag == atom.A || n.Tag == atom.Area:
		return n.LookupAttr("href")
	case n.NS != SVG || n.Name != "a":
		return "", false
	case n.HasAttr("href"):
		return n.LookupAttr("href")
	}
	return n.LookupAttr("xlink:href")
}

// IsLink reports whether n has an [Node.Href].
func (n *Node) IsLink() bool {
	_, linked := n.Href()
	return linked
}
