package selector

import (
	"strings"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
)

// caselessAttributes are those whose values HTML compares without regard to case.
const caselessAttributes = `accept accept-charset align alink axis bgcolor charset checked clear codetype color compact
	declare defer dir direction disabled enctype face frame hreflang http-equiv lang language link media method multiple
	nohref noresize noshade nowrap readonly rel rev rules scope scrolling selected shape target text type valign
	valuetype vlink`

type attributeTest struct {
	name, lowerName string
	namespace       namespacePrefix
	// operator is the first byte of the operator, or 0 to test for presence.
	operator                 byte
	value                    string
	caseless, caselessInHTML bool
}

// parseAttribute reads what is between the brackets; nil if it is invalid.
func parseAttribute(text string, namespaces Namespaces) *attributeTest {
	p := parser{Scanner: css.Scanner{Text: text}, namespaces: namespaces}
	p.SkipSpace()
	namespace, name, _ := p.qualifiedName()
	if name == "" {
		return nil
	}
	a := &attributeTest{name: name, lowerName: dom.Lower(name), namespace: namespace}
	if p.AtEnd() {
		return a
	}
	a.operator = p.Peek()
	if strings.IndexByte("~|^$*", a.operator) >= 0 {
		p.Pos++
	}
	if !p.Eat("=") {
		return nil
	}
	p.SkipSpace()
	if a.value = p.Ident(); a.value == "" {
		var ok bool
		if a.value, ok = p.Quoted(); !ok {
			return nil
		}
	}
	flag := p.Keyword()
	if flag != "" && flag != "i" && flag != "s" || !p.AtEnd() {
		return nil
	}
	a.caseless, a.caselessInHTML = flag == "i", flag == "" && dom.HasToken(caselessAttributes, a.lowerName)
	return a
}

func (a *attributeTest) matches(el *dom.Node) bool {
	name, caseless := a.name, a.caseless
	if isHTML(el) {
		name, caseless = a.lowerName, caseless || a.caselessInHTML
	}
	for i := range el.Attrs {
		attr := &el.Attrs[i]
		named := attr.Name == name && attr.NS == ""
		if a.namespace.written {
			named = (a.namespace.any || attr.NS == a.namespace.ns) && attr.LocalName() == name
		}
		if named && a.accepts(attr.Value, caseless) {
			return true
		}
	}
	return false
}

func (a *attributeTest) accepts(value string, caseless bool) bool {
	want := a.value
	if caseless {
		value, want = dom.Lower(value), dom.Lower(want)
	}
	switch a.operator {
	case '=':
		return value == want
	case '~':
		return dom.HasToken(value, want) && !strings.ContainsFunc(want, dom.IsSpace)
	case '|':
		return hasDashPrefix(value, want)
	case '^':
		return want != "" && strings.HasPrefix(value, want)
	case '$':
		return want != "" && strings.HasSuffix(value, want)
	case '*':
		return want != "" && strings.Contains(value, want)
	}
	return true
}

func hasDashPrefix(value, prefix string) bool {
	rest, found := strings.CutPrefix(value, prefix)
	return found && (rest == "" || rest[0] == '-')
}

// isHTML reports whether el's names are compared without regard to case.
func isHTML(el *dom.Node) bool { return !el.Doc.XML && (el.Tag != 0 || el.NS == dom.HTML) }
