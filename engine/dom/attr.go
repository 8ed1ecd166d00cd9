package dom

import (
	"slices"
	"strings"
)

// Attr is one attribute of an element.
type Attr struct {
	// Name is the qualified name, such as "href" or "xlink:href".
	Name  string
	Value string
	NS    Namespace
}

// LocalName is the name without its prefix.
func (a Attr) LocalName() string {
	if _, local, prefixed := strings.Cut(a.Name, ":"); prefixed && a.NS != "" {
		return local
	}
	return a.Name
}

// AttrIndex is the position of the first attribute with exactly this qualified name, or -1.
func (n *Node) AttrIndex(name string) int {
	for i := range n.Attrs {
		if n.Attrs[i].Name == name {
			return i
		}
	}
	return -1
}

// AttrIndexNS is the position of the attribute with this namespace and local name, or -1.
func (n *Node) AttrIndexNS(ns Namespace, local string) int {
	return slices.IndexFunc(n.Attrs, func(a Attr) bool { return a.NS == ns && a.LocalName() == local })
}

// LookupAttr gives an attribute's value and whether it is there. A name without a prefix is in no namespace.
func (n *Node) LookupAttr(name string) (string, bool) {
	for i := range n.Attrs {
		if a := &n.Attrs[i]; a.Name == name && (a.NS == "" || a.NS == XMLNS || strings.Contains(name, ":")) {
			return a.Value, true
		}
	}
	return "", false
}

// Attr gives an attribute's value, or "".
func (n *Node) Attr(name string) string {
	value, _ := n.LookupAttr(name)
	return value
}

// HasAttr reports whether the attribute is there.
func (n *Node) HasAttr(name string) bool {
	_, present := n.LookupAttr(name)
	return present
}

// SetAttr changes or adds an attribute by its qualified name.
func (n *Node) SetAttr(name, value string) {
	n.putAttr(n.AttrIndex(name), Attr{Name: name, Value: value})
}

// SetAttrNS changes or adds an attribute by its namespace and local name.
func (n *Node) SetAttrNS(attr Attr) { n.putAttr(n.AttrIndexNS(attr.NS, attr.LocalName()), attr) }

// ToggleAttr adds an empty attribute or removes it.
func (n *Node) ToggleAttr(name string, present bool) {
	if present {
		n.SetAttr(name, "")
	} else {
		n.RemoveAttr(name)
	}
}

// RemoveAttr removes an attribute if it is there.
func (n *Node) RemoveAttr(name string) { n.RemoveAttrAt(n.AttrIndex(name)) }

// RemoveAttrAt removes the attribute at a position; -1 removes nothing.
func (n *Node) RemoveAttrAt(i int) {
	if i < 0 {
		return
	}
	attr := n.Attrs[i]
	n.Attrs = slices.Delete(n.Attrs, i, i+1)
	n.attrChanged(AttrChange{Element: n, Attr: Attr{Name: attr.Name, NS: attr.NS}, Old: attr.Value, Removed: true})
}

func (n *Node) putAttr(i int, attr Attr) {
	if i < 0 {
		n.Attrs = append(n.Attrs, attr)
		n.attrChanged(AttrChange{Element: n, Attr: attr, Added: true})
		return
	}
	old := n.Attrs[i].Value
	n.Attrs[i].Value = attr.Value
	n.attrChanged(AttrChange{Element: n, Attr: n.Attrs[i], Old: old})
}

func (n *Node) attrChanged(change AttrChange) {
	doc := n.Doc
	doc.Version++
	n.tellTouched()
	switch change.Name {
	case "class":
		doc.classVersion++
	case "id", "name":
		doc.nameVersion++
	}
	if len(doc.followers) > 0 {
		doc.tellFollowers(func(l *ElementList) { l.attrChanged(change) })
	}
	if change.Name == "id" && n.connected {
		doc.ids.remove(change.Old, n)
		doc.ids.add(change.Value, n)
	} else if isHandlerAttr(change.Attr) {
		n.handlerAttrChanged(change.Name, change.Value, change.Removed)
	}
	n.updateAttrNode(change)
	n.forgetReferences(change.Name)
	if b := n.behavior(); b != nil && b.AttrChanged != nil {
		b.AttrChanged(change)
	}
	for _, w := range doc.watchers {
		if w.AttrChanged != nil {
			w.AttrChanged(change)
		}
	}
}

// Suppose runs read, which must change nothing, as if some elements had other attributes.
func (d *Document) Suppose(attrs map[*Node][]Attr, read func()) {
	d.indexedIDs() // or read might index the supposed ones
	swap := func() {
		for n, other := range attrs {
			n.Attrs, attrs[n] = other, n.Attrs
			n.tellTouched()
			d.tellFollowers(func(l *ElementList) { l.reconsider(n, attrs[n]) })
		}
		d.classVersion++
		d.Version++
	}
	swap()
	defer swap()
	read()
}

// Before is the element's attributes as they were before the change.
func (c AttrChange) Before() []Attr {
	attrs := slices.Clone(c.Element.Attrs)
	switch i := c.Element.AttrIndex(c.Name); {
	case i < 0:
		return append(attrs, Attr{Name: c.Name, Value: c.Old, NS: c.NS})
	case c.Added:
		return slices.Delete(attrs, i, i+1)
	default:
		attrs[i].Value = c.Old
		return attrs
	}
}
