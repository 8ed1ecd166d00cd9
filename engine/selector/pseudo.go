package selector

import (
	"strings"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
)

const (
	// legacyPseudoElements may be written with one colon.
	legacyPseudoElements = "before after first-line first-letter"
	pseudoElements       = legacyPseudoElements + ` backdrop checkmark column cue details-content file-selector-button
		grammar-error marker picker-icon placeholder scroll-marker scroll-marker-group search-text selection
		spelling-error target-text view-transition`
	functionalPseudoElements = `cue highlight picker scroll-button view-transition-group view-transition-image-pair
		view-transition-new view-transition-old`
)

// pseudo reads a pseudo-class or a pseudo-element.
func (p *parser) pseudo() (test, bool) {
	p.Eat(":")
	isElement := p.Eat(":")
	name := dom.Lower(p.Ident())
	isFunction := p.Peek() == '('
	var arguments string
	if isFunction {
		arguments = p.Block()
	}
	switch {
	case isElement || dom.HasToken(legacyPseudoElements, name):
		p.weigh(tagWeight)
		return predicate(always), p.grammar&topLevel != 0 && p.pseudoElement(name, isFunction, arguments)
	case isFunction:
		return p.function(name, arguments)
	}
	p.weigh(classWeight)
	switch name {
	case "scope":
		return test{kind: byScope}, true
	case "host":
		return test{kind: byHost}, true
	}
	holds := pseudoClass(name)
	return test{kind: byPredicate, predicate: holds, reach: reachOf(name)}, holds != nil
}

func (p *parser) pseudoElement(name string, isFunction bool, arguments string) bool {
	s := p.selector
	s.pseudoElement = name
	switch {
	case !isFunction:
		return dom.HasToken(pseudoElements, name) || strings.HasPrefix(name, "-webkit-")
	case name == "slotted":
		s.slotted = p.list(arguments, oneCompound)
		p.weigh(s.slotted.specificity())
		return s.slotted != nil
	case name == "part":
		s.parts = dom.Tokens(arguments)
		return len(s.parts) > 0
	}
	return dom.HasToken(functionalPseudoElements, name)
}

func (p *parser) function(name, arguments string) (test, bool) {
	switch name {
	case "where":
		list := p.list(arguments, forgiving)
		return test{kind: byIs, list: list}, list != nil
	case "is":
		return p.logical(byIs, arguments, forgiving)
	case "-webkit-any":
		return p.logical(byIs, arguments, 0)
	case "not":
		return p.logical(byNot, arguments, 0)
	case "has":
		t, ok := p.logical(byHas, arguments, relative)
		return t, ok && !p.insideHas
	}
	p.weigh(classWeight)
	switch name {
	case "host":
		return p.logical(byHost, arguments, oneCompound)
	case "host-context":
		return p.logical(byHostContext, arguments, oneCompound)
	case "nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type":
		return p.nth(name, arguments)
	}
	s := css.Scanner{Text: arguments}
	word := s.Keyword()
	ok := word != "" && s.AtEnd()
	switch name {
	case "lang":
		return predicate(func(el *dom.Node) bool { return hasDashPrefix(dom.Lower(Language(el)), word) }), ok
	case "dir":
		return predicate(func(el *dom.Node) bool { return Direction(el) == word }), ok
	case "state":
		name := css.Scanner{Text: dom.TrimSpace(arguments)}
		state := name.Ident()
		return predicate(func(el *dom.Node) bool { return hasCustomState(el, state) }), ok
	}
	return test{}, false
}

// logical reads a function of selectors, which weighs as much as the heaviest of them.
func (p *parser) logical(kind testKind, arguments string, g grammar) (test, bool) {
	list := p.list(arguments, g)
	p.weigh(list.specificity())
	return test{kind: kind, list: list}, list != nil
}
