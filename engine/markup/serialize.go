package markup

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
)

// InnerHTML is the markup of n's children, or of a template's content.
func InnerHTML(n *dom.Node) string {
	var out serializer
	out.children(n)
	return out.String()
}

// HTMLWithShadows is [InnerHTML] that writes the shadow roots that are wanted as templates.
func HTMLWithShadows(n *dom.Node, wanted func(root *dom.Node) bool) string {
	out := serializer{wantsShadow: wanted}
	out.children(n)
	return out.String()
}

// OuterHTML is the markup of n and its children.
func OuterHTML(n *dom.Node) string {
	var out serializer
	out.node(n)
	return out.String()
}

var (
	textEscaper = strings.NewReplacer("&", "&amp;", "\u00a0", "&nbsp;", "<", "&lt;", ">", "&gt;")
	attrEscaper = strings.NewReplacer("&", "&amp;", "\u00a0", "&nbsp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")
)

type serializer struct {
	strings.Builder
	wantsShadow func(root *dom.Node) bool
}

func (out *serializer) write(parts ...string) {
	for _, part := range parts {
		out.WriteString(part)
	}
}

func (out *serializer) escape(escaper *strings.Replacer, s string) {
	_, _ = escaper.WriteString(&out.Builder, s) // a Builder never fails
}

func (out *serializer) children(n *dom.Node) {
	if isVoid(n.Tag) {
		return
	}
	if root := n.ShadowRoot(); root != nil && out.wantsShadow != nil && out.wantsShadow(root) {
		out.shadowRoot(root)
	}
	if content := n.Content(); content != nil {
		n = content
	}
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		out.node(c)
	}
}

func (out *serializer) shadowRoot(root *dom.Node) {
	shadow := root.Shadow()
	flag := func(attribute string, set bool) {
		if set {
			out.write(" shadowroot", attribute)
		}
	}
	out.write(`<template shadowrootmode="`, shadow.Mode(), `"`)
	flag(`delegatesfocus=""`, shadow.DelegatesFocus)
	flag(`serializable=""`, shadow.Serializable)
	flag(`slotassignment="manual"`, shadow.Manual)
	flag(`clonable=""`, shadow.Clonable)
	flag(`customelementregistry=""`, root.Registry() != dom.Registry{})
	out.write(">")
	out.children(root)
	out.write("</template>")
}

func (out *serializer) node(n *dom.Node) {
	switch n.Type {
	case dom.ElementNode:
		out.element(n)
	case dom.TextNode, dom.CDATASectionNode:
		if parent := n.Parent; parent != nil && stateInside(parent.Tag, scriptingIn(parent)) > rcdata {
			out.write(n.Data)
		} else {
			out.escape(textEscaper, n.Data)
		}
	case dom.CommentNode:
		out.write("<!--", n.Data, "-->")
	case dom.ProcessingInstructionNode:
		out.write("<?", n.Name, " ", n.Data, "?>")
	case dom.DoctypeNode:
		out.write("<!DOCTYPE ", n.Name, ">")
	default:
		out.children(n)
	}
}

func (out *serializer) element(n *dom.Node) {
	name := n.Name
	if n.NS != dom.HTML && n.NS != dom.SVG && n.NS != dom.MathML {
		name = n.QualifiedName()
	}
	out.write("<", name)
	if is := n.IsValue(); is != "" && !n.HasAttr("is") {
		out.write(` is="`, attrEscaper.Replace(is), `"`)
	}
	for _, a := range n.Attrs {
		switch a.NS {
		case dom.XML:
			a.Name = "xml:" + a.LocalName()
		case dom.XLink:
			a.Name = "xlink:" + a.LocalName()
		}
		out.write(" ", a.Name, `="`)
		out.escape(attrEscaper, a.Value)
		out.write(`"`)
	}
	out.write(">")
	if !isVoid(n.Tag) {
		out.children(n)
		out.write("</", name, ">")
	}
}

func isVoid(tag atom.Atom) bool {
	switch tag {
	case atom.Area, atom.Base, atom.Basefont, atom.Bgsound, atom.Br, atom.Col, atom.Embed, atom.Frame, atom.Hr, atom.Img,
		atom.Input, atom.Keygen, atom.Link, atom.Meta, atom.Param, atom.Source, atom.Track, atom.Wbr:
		return true
	}
	return false
}
