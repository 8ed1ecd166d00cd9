package xmltext

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/hesod/hesod/engine/dom"
)

// Serialize writes n as XML, and declares whatever namespaces that needs.
func Serialize(n *dom.Node) string {
	var s serializer
	s.node(n, scope{})
	return s.String()
}

// SerializeChildren is Serialize for n's children, or a template's content.
func SerializeChildren(n *dom.Node) string {
	var s serializer
	s.children(n, scope{})
	return s.String()
}

type serializer struct {
	strings.Builder
	generated int
}

// scope is the namespaces that the text so far has put in force.
type scope struct {
	defaultNS dom.Namespace
	bindings  []binding
}

type binding struct {
	prefix string
	ns     dom.Namespace
}

func (sc *scope) bind(prefix string, ns dom.Namespace) {
	sc.bindings = append(slices.Clip(sc.bindings), binding{prefix, ns})
}

func (sc *scope) namespaceOf(prefix string) dom.Namespace {
	for _, b := range slices.Backward(sc.bindings) {
		if b.prefix == prefix {
			return b.ns
		}
	}
	return ""
}

// prefixFor is a prefix that stands for ns, the preferred one if it does; "" if none does.
func (sc *scope) prefixFor(ns dom.Namespace, preferred string) string {
	switch {
	case ns == dom.XML:
		return "xml"
	case ns == "":
		return ""
	case sc.namespaceOf(preferred) == ns:
		return preferred
	}
	for _, b := range slices.Backward(sc.bindings) {
		if b.ns == ns && sc.namespaceOf(b.prefix) == ns {
			return b.prefix
		}
	}
	return ""
}

var (
	textEscaper = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;") })
	attrEscaper = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\"", "&quot;", "\t", "&#9;", "\n", "&#10;", "\r", "&#13;")
	})
)

func (s *serializer) write(parts ...string) {
	for _, part := range parts {
		s.WriteString(part)
	}
}

func (s *serializer) children(n *dom.Node, sc scope) {
	for c := cmp.Or(n.Content(), n).FirstChild; c != nil; c = c.NextSibling {
		s.node(c, sc)
	}
}

func (s *serializer) node(n *dom.Node, sc scope) {
	switch n.Type {
	case dom.ElementNode:
		s.element(n, sc)
	case dom.TextNode:
		s.write(textEscaper().Replace(n.Data))
	case dom.CDATASectionNode:
		s.write("<![CDATA[", n.Data, "]]>")
	case dom.CommentNode:
		s.write("<!--", n.Data, "-->")
	case dom.ProcessingInstructionNode:
		s.write("<?", n.Name, " ", n.Data, "?>")
	case dom.DoctypeNode:
		s.doctype(n.Name, n.Attr("publicId"), n.Attr("systemId"))
	default:
		s.children(n, sc)
	}
}

func (s *serializer) doctype(name, publicID, systemID string) {
	s.write("<!DOCTYPE ", name)
	if publicID != "" {
		s.write(` PUBLIC "`, publicID, `"`)
	} else if systemID != "" {
		s.write(" SYSTEM")
	}
	if systemID != "" {
		s.write(` "`, systemID, `"`)
	}
	s.write(">")
}

func (s *serializer) element(n *dom.Node, sc scope) {
	const voidTags = "area base basefont bgsound br col embed frame hr img input keygen link menuitem meta param source track wbr"
	name := s.startTag(n, &sc)
	switch {
	case n.FirstChild == nil && n.NS != dom.HTML:
		s.write("/>")
	case n.FirstChild == nil && dom.HasToken(voidTags, n.Name):
		s.write(" />")
	default:
		s.write(">")
		s.children(n, sc)
		s.write("</", name, ">")
	}
}

// startTag writes all of the tag but its end, and gives the name that it used.
func (s *serializer) startTag(n *dom.Node, sc *scope) string {
	outer, declaresDefault := *sc, false
	for _, attr := range n.Attrs {
		if prefix, declares := attr.DeclaredPrefix(); prefix != "" {
			sc.bind(prefix, dom.Namespace(attr.Value))
		} else if declares {
			declaresDefault = dom.Namespace(attr.Value) == n.NS
		}
	}
	name, prefix := n.Name, ""
	undeclared := false
	if n.NS != outer.defaultNS && (n.Prefix() != "" || !declaresDefault) {
		prefix = sc.prefixFor(n.NS, n.Prefix())
		if undeclared = prefix == ""; undeclared && n.Prefix() != "" {
			prefix = s.freePrefix(n, n.Prefix())
		}
	}
	if prefix != "" {
		name = prefix + ":" + name
	} else {
		sc.defaultNS = n.NS
	}
	s.write("<", name)
	if undeclared {
		s.declare(sc, prefix, n.NS)
	}
	for _, attr := range n.Attrs {
		declared, declares := attr.DeclaredPrefix()
		value := dom.Namespace(attr.Value)
		switch {
		case attr.Name == "xmlns" && prefix != "":
			s.declare(sc, "", value)
		case attr.Name == "xmlns":
			// The element's own namespace decides the default, whatever the attribute says.
			if !undeclared && n.NS != outer.defaultNS {
				s.declare(sc, "", n.NS)
			}
		case !declares:
			s.attribute(s.attributeName(n, attr, sc), attr.Value)
		case outer.namespaceOf(declared) != value && value != dom.XML:
			s.attribute(attr.Name, attr.Value)
		}
	}
	return name
}

// attributeName is the name to write for attr, after declaring its prefix if need be.
func (s *serializer) attributeName(n *dom.Node, attr dom.Attr, sc *scope) string {
	if attr.NS == "" {
		return attr.Name
	}
	prefix := sc.prefixFor(attr.NS, attr.Prefix())
	if prefix == "" {
		if sc.namespaceOf(attr.Prefix()) == "" {
			prefix = attr.Prefix()
		}
		prefix = s.freePrefix(n, prefix)
		s.declare(sc, prefix, attr.NS)
	}
	return prefix + ":" + attr.LocalName()
}

// freePrefix is wanted, or a made-up prefix if that is empty or n declares it for something else.
func (s *serializer) freePrefix(n *dom.Node, wanted string) string {
	for wanted == "" || n.AttrIndexNS(dom.XMLNS, wanted) >= 0 {
		s.generated++
		wanted = "ns" + strconv.Itoa(s.generated)
	}
	return wanted
}

func (s *serializer) declare(sc *scope, prefix string, ns dom.Namespace) {
	if prefix == "" {
		sc.defaultNS = ns
		s.attribute("xmlns", string(ns))
		return
	}
	sc.bind(prefix, ns)
	s.attribute("xmlns:"+prefix, string(ns))
}

func (s *serializer) attribute(name, value string) {
	s.write(" ", name, `="`, attrEscaper().Replace(value), `"`)
}
