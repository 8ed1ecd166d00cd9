package style

import (
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/internal/deque"
)

// Contained reports whether the change from an element's former attributes leaves the styles below it as they
// were: it is only to properties in its style attribute, such as height, that no sheet of its tree hands down.
func (s *Styles) Contained(el *dom.Node, former []dom.Attr) bool {
	others := func(attrs []dom.Attr) []dom.Attr {
		return slices.DeleteFunc(slices.Clone(attrs), func(a dom.Attr) bool { return a.Name == "style" })
	}
	if el.Shadow() != nil || !slices.Equal(others(former), others(el.Attrs)) {
		return false
	}
	s.refresh()
	sets := s.scopeOf(el.Root()).sets(everything)
	return !slices.ContainsFunc(changedInline(el, former), func(d css.Declaration) bool {
		return reachesDown(d.Name, sets, func(set *ruleSet, sets func(string) bool) bool {
			return set.selectsByStyle || slices.ContainsFunc(set.inherits, sets)
		})
	})
}

// changedInline lists the declarations that an element's style attribute has gained or lost.
func changedInline(el *dom.Node, former []dom.Attr) []css.Declaration {
	before := dom.Node{Attrs: former}
	old, now := css.ParseDeclarations(before.Attr("style")).List, css.ParseDeclarations(el.Attr("style")).List
	return deque.Differing(old, now)
}

// reachesDown reports whether a property matters to the elements below, by itself or because a rule set hands it down.
func reachesDown(property string, sets []*appliedSet, handsDown func(set *ruleSet, sets func(name string) bool) bool) bool {
	definition := css.Define(property)
	if definition == nil || definition.Inherited || css.IsCustom(property) || affectsBox(property) {
		return true
	}
	return slices.ContainsFunc(definition.Longhands, func(longhand string) bool { return reachesDown(longhand, sets, handsDown) }) ||
		slices.ContainsFunc(sets, func(set *appliedSet) bool {
			return handsDown(set.Value.ruleSet, func(name string) bool { return definition.Sets(name, property) })
		})
}

// noteReach records what in a rule may let an element's style attribute matter to those below it.
func (set *ruleSet) noteReach(selectors *lazySelectors, declarations []css.Declaration) {
	for ; selectors != nil; selectors = selectors.parent {
		set.selectsByStyle = set.selectsByStyle || strings.Contains(selectors.text, "[style")
	}
	for _, d := range declarations {
		if d.Value == "inherit" && !slices.Contains(set.inherits, d.Name) {
			set.inherits = append(set.inherits, d.Name)
		}
		if strings.Contains(dom.Lower(d.Value), "inherit") && !slices.Contains(set.mayInherit, d.Name) {
			set.mayInherit = append(set.mayInherit, d.Name)
		}
	}
}
