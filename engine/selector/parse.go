package selector

import (
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
)

// Namespaces has what a sheet's @namespace rules declare, by prefix; "" is the default.
type Namespaces map[string]dom.Namespace

// ParseRule reads the selectors of a style rule, nested in parent unless that
// is nil. It caches nothing, and gives nil if they are invalid.
func ParseRule(text string, parent *List, namespaces Namespaces) *List {
	p := parser{parent: parent, namespaces: namespaces}
	if parent == nil {
		return p.list(text, topLevel)
	}
	return p.list(text, topLevel|nested)
}

// grammar says what kind of list is expected.
type grammar uint8

const (
	// topLevel allows pseudo-elements.
	topLevel grammar = 1 << iota
	// nested makes selectors relative to the parent rule.
	nested
	// relative allows a leading combinator.
	relative
	// forgiving drops invalid selectors and keeps the rest.
	forgiving
	// oneCompound allows neither commas nor combinators.
	oneCompound
)

// maxCompounds bounds the recursion of a match.
const maxCompounds = 1024

type parser struct {
	css.Scanner
	parent       *List
	namespaces   Namespaces
	depth        int
	insideHas    bool
	sawAmpersand bool
	grammar      grammar
	selector     *complexSelector
}

// list parses text, which is the whole input or the arguments of a function.
func (p *parser) list(text string, g grammar) *List {
	if p.depth > css.MaxNesting {
		return nil
	}
	list := &List{}
	for _, part := range css.Split(text) {
		inner := parser{
			Scanner: css.Scanner{Text: part}, parent: p.parent, namespaces: p.namespaces, depth: p.depth + 1,
			insideHas: p.insideHas || g&relative != 0, grammar: g, selector: &complexSelector{},
		}
		if inner.complex() {
			list.selectors = append(list.selectors, inner.selector)
			list.costly = list.costly || inner.selector.costly()
		} else if g&forgiving == 0 {
			return nil
		}
		p.sawAmpersand = p.sawAmpersand || inner.sawAmpersand
	}
	if g&oneCompound != 0 && (len(list.selectors) > 1 || len(list.selectors[0].compounds) > 1) {
		return nil
	}
	return list
}

func (s *complexSelector) costly() bool {
	return len(s.compounds) > 1 || slices.ContainsFunc(s.compounds[0].tests, func(t test) bool { return t.list != nil })
}

func (p *parser) complex() bool {
	s := p.selector
	leading := p.combinator()
	if leading != descendant && p.grammar&(relative|nested) == 0 {
		return false
	}
	for joint := leading; ; joint = p.combinator() {
		tests, ok := p.compound()
		if !ok || len(s.compounds) == maxCompounds {
			return false
		}
		s.compounds = append(s.compounds, compound{tests, joint})
		spaced := p.SkipSpace()
		if p.Done() {
			break
		}
		if s.pseudoElement != "" || !spaced && !isCombinator(p.Peek()) {
			return false
		}
	}
	slices.Reverse(s.compounds)
	if p.grammar&nested != 0 && (leading != descendant || !p.sawAmpersand) {
		s.compounds = append(s.compounds, compound{tests: []test{p.ampersand()}})
	}
	return true
}

func isCombinator(c byte) bool { return c == '>' || c == '+' || c == '~' }

func (p *parser) combinator() combinator {
	p.SkipSpace()
	c := p.Peek()
	if !isCombinator(c) {
		return descendant
	}
	p.Pos++
	p.SkipSpace()
	return combinator(c)
}

func (p *parser) weigh(weight Specificity) {
	p.selector.specificity = p.selector.specificity.plus(weight)
}

func (p *parser) compound() (tests []test, ok bool) {
	start := p.Pos
	namespace, name, ok := p.qualifiedName()
	if !ok {
		return nil, false
	}
	if ns, declared := p.namespaces[""]; declared && !namespace.written && (name != "" || p.grammar&topLevel != 0) {
		namespace = namespacePrefix{written: true, ns: ns}
	}
	if namespace.written && !namespace.any {
		tests = append(tests, predicate(func(el *dom.Node) bool { return el.NS == namespace.ns }))
	}
	if name != "" {
		tests = append(tests, test{kind: byTag, name: name, lower: dom.Lower(name)})
		p.weigh(tagWeight)
	}
	for {
		p.SkipComments()
		var t test
		switch c := p.Peek(); {
		case c == ':':
			t, ok = p.pseudo()
		case p.selector.pseudoElement != "":
			return tests, true
		case c == '#':
			t, ok = p.named(byID, idWeight)
		case c == '.':
			t, ok = p.named(byClass, classWeight)
		case c == '[':
			t = test{kind: byAttribute, attribute: parseAttribute(p.Block(), p.namespaces)}
			ok = t.attribute != nil
			p.weigh(classWeight)
		case p.Eat("&"):
			t, ok = p.ampersand(), true
		default:
			return tests, p.Pos > start
		}
		if !ok {
			return nil, false
		}
		tests = append(tests, t)
	}
}

// namespacePrefix is what comes before the bar in a name.
type namespacePrefix struct {
	written, any bool
	ns           dom.Namespace
}

// qualifiedName reads a name, which is "" if it is absent or "*". A prefix that is not declared is left unread, and so is an error.
func (p *parser) qualifiedName() (namespace namespacePrefix, name string, ok bool) {
	start := p.Pos
	prefix := p.Ident()
	ns, declared := p.namespaces[prefix]
	switch {
	case prefix == "" && p.Eat("*|"):
		namespace = namespacePrefix{written: true, any: true}
	case prefix == "" && p.Eat("|"):
		namespace = namespacePrefix{written: true}
	case prefix != "" && declared && !strings.HasPrefix(p.Text[p.Pos:], "|=") && p.Eat("|"):
		namespace = namespacePrefix{written: true, ns: ns}
	case prefix != "":
		return namespace, prefix, true
	default:
		p.Pos = start
	}
	if p.Eat("*") {
		return namespace, "", true
	}
	name = p.Ident()
	return namespace, name, name != "" || !namespace.written
}

func (p *parser) named(kind testKind, weight Specificity) (test, bool) {
	p.Pos++
	name := p.Ident()
	p.weigh(weight)
	return test{kind: kind, name: name, lower: dom.Lower(name)}, name != ""
}

func (p *parser) ampersand() test {
	p.sawAmpersand = true
	if p.parent == nil {
		return test{kind: byScope}
	}
	p.weigh(p.parent.specificity())
	return test{kind: byIs, list: p.parent}
}

func predicate(holds func(*dom.Node) bool) test { return test{kind: byPredicate, predicate: holds} }
