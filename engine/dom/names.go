package dom

import (
	"strings"

	"github.com/hesod/hesod/internal/ascii"
)

// endsName lists what would end a name in markup.
const endsName = " \t\n\f\r\x00/>"

// IsElementName reports whether script may give an element this local name.
func IsElementName(name string) bool {
	if name == "" {
		return false
	}
	if ascii.IsLetter(name[0]) {
		return !strings.ContainsAny(name, endsName)
	}
	for i := range len(name) {
		c := name[i]
		if c < 0x80 && c != ':' && c != '_' && (i == 0 || !ascii.IsLetter(c) && !strings.ContainsRune("0123456789-.", rune(c))) {
			return false
		}
	}
	return true
}

// IsAttrName reports whether script may give an attribute this local name.
func IsAttrName(name string) bool { return name != "" && !strings.ContainsAny(name, endsName+"=") }

// IsDoctypeName reports whether script may give a doctype this name.
func IsDoctypeName(name string) bool { return !strings.ContainsAny(name, " \t\n\f\r\x00>") }

// IsCustomElementName reports whether a custom element may have this name.
func IsCustomElementName(name string) bool {
	const reserved = "annotation-xml color-profile font-face font-face-src font-face-uri font-face-format font-face-name missing-glyph"
	return strings.Contains(name, "-") && ascii.IsLetter(name[0]) && Lower(name) == name && IsElementName(name) && !HasToken(reserved, name)
}

// InvalidName is the error for a name that fails one of these tests.
func InvalidName(name string) error {
	return Throw("InvalidCharacterError", "'%s' is not a valid name.", name)
}

// SplitName checks a qualified name against its namespace, and its local part with valid.
func SplitName(ns Namespace, qualified string, valid func(string) bool) (prefix, local string, err error) {
	prefix, local, prefixed := strings.Cut(qualified, ":")
	if !prefixed {
		prefix, local = "", qualified
	}
	switch {
	case prefixed && (prefix == "" || strings.ContainsAny(prefix, endsName)), !valid(local):
		return "", "", InvalidName(qualified)
	case prefixed && ns == "", prefix == "xml" && ns != XML, (qualified == "xmlns" || prefix == "xmlns") != (ns == XMLNS):
		return "", "", Throw("NamespaceError", "The namespace '%s' does not suit the name '%s'.", ns, qualified)
	}
	return prefix, local, nil
}

// NodeName is the value of nodeName.
func (n *Node) NodeName() string {
	switch n.Type {
	case ElementNode:
		if n.NS == HTML && !n.Doc.XML {
			return strings.Map(upperASCII, n.QualifiedName())
		}
		return n.QualifiedName()
	case TextNode:
		return "#text"
	case CDATASectionNode:
		return "#cdata-section"
	case CommentNode:
		return "#comment"
	case DocumentNode:
		return "#document"
	case FragmentNode:
		return "#document-fragment"
	}
	return n.Name
}
