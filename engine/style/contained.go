package style

import (
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
)

// Contained reports whether the change from an element's former attributes leaves the styles below it as they
// were: it is only to properties in its style attribute, such as height, that no sheet of its tree hands down.
func (s *Styles) Contained(el *dom.Node, former []dom.Attr) bool {
	before := dom.Node{Attrs: former}
	others := func(attrs []dom.Attr) []dom.Attr {
		return slices.DeleteFunc(slices.Clone(attrs), func(a dom.Attr) bool { return a.Name == "style" })
	}
	if el.Shadow() != nil || !slices.Equal(others(former), others(el.Attrs)) {
		return false
	}
	old, now := css.ParseDeclarations(before.Attr("style")).List, css.ParseDeclarations(el.Attr("style")).List
	s.refresh()
	sets := s.scopeOf(el.Root()).sets(everything)
	return !slices.ContainsFunc(slices.Concat(old, now), func(d css.Declaration) bool {
		return (!slices.Contains(old, d) || !slices.Contains(now, d)) && reachesDown(d.Name, sets)
	})
}

func reachesDown(property string, sets []*appliedSet) bool {
	definition := css.Define(property)
	if definition == nil || definition.Inherited || css.IsCustom(property) || affectsBox(property) {
		return true
	}
	return slices.ContainsFunc(definition.Longhands, func(longhand string) bool { return reachesDown(longhand, sets) }) ||
		slices.ContainsFunc(sets, func(set *appliedSet) bool {
			return set.Value.selectsByStyle || slices.ContainsFunc(set.Value.inherits, func(name string) bool { return definition.Sets(name, property) })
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
	}
}
