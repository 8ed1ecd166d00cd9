package style

import (
	"slices"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/selector"
)

// cascade is every rule that applies to an element, and the values computed from them so far.
type cascade struct {
	parent, root *cascade
	el           *dom.Node
	pseudo       bool
	matches      []match
	filter       selector.Filter
	values       map[string]computed
	// byName has the matches of each custom property, once many of those have been read.
	byName map[string][]match
}

type computed struct {
	value string
	// defined tells an empty custom property from one that has no value.
	defined bool
}

func (s *Styles) cascadeOf(el *dom.Node) *cascade { return s.cascadeFor(s.knownOf(el)) }

func (s *Styles) cascadeFor(k *known) *cascade {
	if k.cascade != nil {
		return k.cascade
	}
	c := &cascade{el: k.el, values: map[string]computed{}}
	if c.root = c; k.parent != nil {
		c.parent = s.cascadeFor(k.parent)
		c.root, c.filter = c.parent.root, c.parent.filter
	}
	c.matches, c.filter = s.collect(nil, k.el, k.scope, c.filter, everything)
	s.markFleeting(k, k.scope.matcher.Roamed)
	k.cascade = c
	return c
}

// Value is a property's value as getComputedStyle gives it, or "" for an
// unknown property or an element that is not connected. With no layout, auto
// and percentages stay as they are.
func (s *Styles) Value(el *dom.Node, property string) string {
	property = css.PropertyName(property)
	definition := css.Define(property)
	if definition == nil || !el.IsElement() || !el.Connected() {
		return ""
	}
	s.refresh()
	if i := slices.Index(boxProperties[:], property); i >= 0 {
		return *s.Box(el).fields()[i]
	}
	switch {
	case css.IsCustom(property):
		value, _ := s.variable(el, property)
		return value
	case len(definition.Longhands) > 0:
		return s.shorthand(el, property, definition)
	}
	return s.longhand(s.cascadeOf(el), property)
}

func (s *Styles) shorthand(el *dom.Node, property string, definition *css.Definition) string {
	if property == "white-space" {
		return whiteSpace(s.Box(el).WhiteSpaceCollapse, s.Value(el, "text-wrap-mode") == "wrap")
	}
	if composed := css.Compose(property, func(longhand string) string { return s.Value(el, longhand) }); composed != "" {
		return composed
	}
	value := s.specified(el, s.cascadeOf(el).matches, property, definition)
	if parent := styleParent(el); parent != nil && inherits(value, definition) {
		return s.shorthand(parent, property, definition)
	}
	if isInitial(value) || value == "inherit" {
		return definition.Initial
	}
	return value
}

func whiteSpace(collapse string, wraps bool) string {
	switch {
	case collapse == "collapse" && wraps:
		return "normal"
	case collapse == "collapse":
		return "nowrap"
	case collapse == "preserve" && wraps:
		return "pre-wrap"
	case collapse == "preserve":
		return "pre"
	case collapse == "preserve-breaks":
		return "pre-line"
	}
	return collapse
}

// longhand takes a nil cascade for the parent of the root.
func (s *Styles) longhand(c *cascade, property string) string {
	definition := css.Define(property)
	if c == nil {
		return definition.Initial
	}
	if known, ok := c.values[property]; ok {
		return known.value
	}
	value := s.specified(c.el, c.matches, property, definition)
	if value == "" && !c.pseudo {
		value = defaultValue(c.el, property)
	}
	if inherits(value, definition) {
		value = s.longhand(c.parent, property)
	} else if isInitial(value) {
		value = definition.Initial
	}
	value = s.absolute(c, property, value)
	c.values[property] = computed{value: value}
	return value
}

// maxVariableChain bounds how many custom properties may be waiting on each other.
const maxVariableChain = 256

// variable gives a custom property's value, and whether it has one.
func (s *Styles) variable(el *dom.Node, name string) (string, bool) {
	if !css.IsCustom(name) {
		return "", false
	}
	result := s.custom(s.cascadeOf(el), name, 0)
	return result.value, result.defined
}

// matchesOf gives at least the matches that set a custom property. The root of a design system has thousands.
func (c *cascade) matchesOf(name string) []match {
	const manyRead = 256
	if len(c.values) < manyRead {
		return c.matches
	}
	if c.byName == nil {
		c.byName = map[string][]match{}
		for _, m := range c.matches {
			declared := map[string][]css.Declaration{}
			for _, d := range m.declarations {
				declared[d.Name] = append(declared[d.Name], d)
			}
			for name, declarations := range declared {
				m.declarations = declarations
				c.byName[name] = append(c.byName[name], m)
			}
		}
	}
	return c.byName[name]
}

func (s *Styles) custom(c *cascade, name string, chain int) (result computed) {
	if c == nil || chain > maxVariableChain {
		return result
	}
	if known, ok := c.values[name]; ok {
		return known
	}
	c.values[name] = result // what a cycle finds
	switch d := winner(c.matchesOf(name), name, css.Define(name)); {
	case d.Name == "" || d.Value == "inherit" || d.Value == "unset" || d.Value == "revert":
		result = s.custom(c.parent, name, chain)
	case d.Value != "initial":
		result.value, result.defined = css.Substitute(d.Value, func(other string) (string, bool) {
			if !css.IsCustom(other) {
				return "", false
			}
			found := s.custom(c, other, chain+1)
			return found.value, found.defined
		})
	}
	c.values[name] = result
	return result
}
