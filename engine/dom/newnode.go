package dom

import (
	"strings"

	"golang.org/x/net/html/atom"
)

// Reserve makes the next count nodes come from one allocation. A parser calls
// it; nodes made by script are not batched, since one would keep the rest alive.
func (d *Document) Reserve(count int) {
	if len(d.nodes) == 0 {
		d.nodes = make([]Node, count)
	}
}

func (d *Document) newNode(kind NodeType) *Node {
	if len(d.nodes) == 0 {
		return &Node{Type: kind, Doc: d}
	}
	n := &d.nodes[0]
	d.nodes = d.nodes[1:]
	n.Type, n.Doc = kind, d
	return n
}

// CreateElement makes an element that owns attrs. The name is taken as it is.
func (d *Document) CreateElement(ns Namespace, name string, attrs ...Attr) *Node {
	n := d.newNode(ElementNode)
	n.NS, n.Name, n.Attrs = ns, name, attrs
	if ns == HTML {
		n.Tag = atom.Lookup([]byte(name))
	}
	n.noteFirstAttrs()
	return n
}

// noteFirstAttrs reads the attributes that an element is made with.
func (n *Node) noteFirstAttrs() {
	for i := range n.Attrs {
		if attr := &n.Attrs[i]; attr.Name == "is" {
			n.SetIsValue(attr.Value)
		} else if isHandlerAttr(*attr) {
			n.rawHandlers = true
		}
	}
}

// CreatePrefixedElement makes an element whose name has a prefix.
func (d *Document) CreatePrefixedElement(ns Namespace, prefix, name string, attrs ...Attr) *Node {
	n := d.CreateElement(ns, name, attrs...)
	if prefix != "" {
		n.SetPrefix(prefix)
	}
	return n
}

// SetPrefix gives a new element its namespace prefix.
func (n *Node) SetPrefix(prefix string) { n.ensureRare().prefix = prefix }

// CreateText makes a text node.
func (d *Document) CreateText(data string) *Node { return d.CreateData(TextNode, "", data) }

// CreateData makes character data of any kind; only an instruction has a name.
func (d *Document) CreateData(kind NodeType, name, data string) *Node {
	n := d.newNode(kind)
	n.Name, n.Data = name, data
	return n
}

// CreateDoctype makes a doctype. Its ids are its attributes "publicId" and "systemId".
func (d *Document) CreateDoctype(name, publicID, systemID string) *Node {
	n := d.newNode(DoctypeNode)
	n.Name, n.Attrs = name, []Attr{{Name: "publicId", Value: publicID}, {Name: "systemId", Value: systemID}}
	return n
}

// CreateFragment makes an empty document fragment.
func (d *Document) CreateFragment() *Node { return d.newNode(FragmentNode) }

// CreateHTMLElement is CreateElement for a caller that has already looked the name up.
func (d *Document) CreateHTMLElement(tag atom.Atom, name string, attrs []Attr) *Node {
	n := d.newNode(ElementNode)
	n.NS, n.Tag, n.Name, n.Attrs = HTML, tag, name, attrs
	n.noteFirstAttrs()
	return n
}

// CreateLines makes a fragment of text, with a br for each "\n".
func (d *Document) CreateLines(text string) *Node {
	fragment := d.CreateFragment()
	for i, line := range strings.Split(text, "\n") {
		if i > 0 {
			fragment.Append(d.CreateElement(HTML, "br"))
		}
		if line != "" {
			fragment.Append(d.CreateText(line))
		}
	}
	return fragment
}
