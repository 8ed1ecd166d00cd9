// Package dom is the document tree and its events, as the DOM standard has
// them, in plain Go.
//
// Every kind of node is one struct, [Node]. Its links and attributes are
// fields, so that walks cost nothing; read them freely, but change them only
// through methods, which keep the id index, [Document.Version] and every
// [Watcher] informed.
//
// The package knows no JavaScript, CSS or network. Those attach from outside:
// a [Slot] keeps their state on a node, a [Behavior] gives an element its
// HTML-specific steps, and a [Watcher] hears of changes to one document.
package dom

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/wrapped"
)

// NodeType is the value of a node's nodeType.
type NodeType uint8

// The kinds of node. A shadow root is a fragment that has a host.
const (
	ElementNode               NodeType = 1
	AttributeNode             NodeType = 2
	TextNode                  NodeType = 3
	CDATASectionNode          NodeType = 4
	ProcessingInstructionNode NodeType = 7
	CommentNode               NodeType = 8
	DocumentNode              NodeType = 9
	DoctypeNode               NodeType = 10
	FragmentNode              NodeType = 11
)

// Namespace is a namespace URI; "" is the null namespace.
type Namespace string

// The namespaces that HTML knows.
const (
	HTML   Namespace = "http://www.w3.org/1999/xhtml"
	SVG    Namespace = "http://www.w3.org/2000/svg"
	MathML Namespace = "http://www.w3.org/1998/Math/MathML"
	XLink  Namespace = "http://www.w3.org/1999/xlink"
	XML    Namespace = "http://www.w3.org/XML/1998/namespace"
	XMLNS  Namespace = "http://www.w3.org/2000/xmlns/"
)

// Node is any node of a tree.
type Node struct {
	wrapped.Value
	Type NodeType
	// connected says that the shadow-including root is a document.
	connected bool
	// rawHandlers says that on… attributes have yet to become listeners.
	rawHandlers bool
	// Tag is the name of a well-known element in the HTML namespace, else 0.
	Tag atom.Atom

	Parent, FirstChild, LastChild, PrevSibling, NextSibling *Node

	// Doc is the node document; a document's root points to its own.
	Doc *Document
	// Name is an element's local name, a doctype's name or an instruction's target.
	Name  string
	NS    Namespace
	Attrs []Attr
	// Data is the content of text, a comment or an instruction.
	Data string

	rare *rareData
}

// rareData holds what most nodes lack, to keep Node small.
type rareData struct {
	prefix     string
	listeners  Listeners
	shadow     *Shadow // on the host and on the root
	content    *Node   // of a template
	template   *Node   // of a template's content
	slots      []slotValue
	childLists []*childList
	custom     *custom
}

func (n *Node) ensureRare() *rareData {
	if n.rare == nil {
		n.rare = &rareData{}
	}
	return n.rare
}

// IsElement reports whether n is an element; n may be nil.
func (n *Node) IsElement() bool { return n != nil && n.Type == ElementNode }

// IsText reports whether n is a text node or a CDATA section.
func (n *Node) IsText() bool { return n.Type == TextNode || n.Type == CDATASectionNode }

// IsCharacterData reports whether n keeps its content in Data.
func (n *Node) IsCharacterData() bool { return n.Type >= TextNode && n.Type <= CommentNode }

// Is reports whether n is the HTML element tag; n may be nil.
func (n *Node) Is(tag atom.Atom) bool { return n != nil && n.Tag == tag }

// IsScript reports whether n is a script element of HTML or SVG.
func (n *Node) IsScript() bool { return n.Tag == atom.Script || n.Name == "script" && n.NS == SVG }

// Connected reports whether n is in a document, maybe inside a shadow tree.
func (n *Node) Connected() bool { return n.connected }

// Prefix is an element's namespace prefix.
func (n *Node) Prefix() string {
	if n.rare == nil {
		return ""
	}
	return n.rare.prefix
}

// QualifiedName is an element's name with its prefix.
func (n *Node) QualifiedName() string {
	if prefix := n.Prefix(); prefix != "" {
		return prefix + ":" + n.Name
	}
	return n.Name
}

// Content is a template element's content, and nil for any other node.
func (n *Node) Content() *Node {
	if n.Tag != atom.Template {
		return nil
	}
	rare := n.ensureRare()
	if rare.content == nil {
		rare.content = n.Doc.inertDocument().CreateFragment()
		rare.content.ensureRare().template = n
	}
	return rare.content
}

// TextContent is the data of character data, or of all text below any other node.
func (n *Node) TextContent() string {
	if n.IsCharacterData() || n.Type == AttributeNode {
		return n.Data
	}
	if only := n.FirstChild; only != nil && only == n.LastChild && only.IsText() {
		return only.Data
	}
	var text strings.Builder
	for d := range n.Descendants() {
		if d.IsText() {
			text.WriteString(d.Data)
		}
	}
	return text.String()
}

// ChildText joins the data of n's text children.
func (n *Node) ChildText() string {
	if only := n.FirstChild; only != nil && only == n.LastChild && only.IsText() {
		return only.Data
	}
	var text strings.Builder
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		if c.IsText() {
			text.WriteString(c.Data)
		}
	}
	return text.String()
}
