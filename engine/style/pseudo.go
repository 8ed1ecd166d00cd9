package style

import (
	"cmp"
	"strings"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/selector"
)

// PseudoValue is [Styles.Value] for a pseudo-element of el, named without its colons.
func (s *Styles) PseudoValue(el *dom.Node, pseudo, property string) string {
	property = css.PropertyName(property)
	definition := css.Define(property)
	if definition == nil || !el.IsElement() || !el.Connected() {
		return ""
	}
	s.refresh()
	c := s.pseudoCascade(el, pseudo)
	switch {
	case css.IsCustom(property):
		return s.custom(c, property, 0).value
	case len(definition.Longhands) > 0:
		composed := css.Compose(property, func(longhand string) string { return s.PseudoValue(el, pseudo, longhand) })
		return cmp.Or(composed, s.specified(el, c.matches, property, definition), definition.Initial)
	}
	value := s.longhand(c, property)
	switch {
	case property != "content":
	case value == "normal" && (pseudo == "before" || pseudo == "after"):
		return "none"
	case !strings.Contains(value, `"`):
		return strings.ReplaceAll(value, "'", `"`)
	}
	return value
}

func (s *Styles) pseudoCascade(el *dom.Node, pseudo string) *cascade {
	c := &cascade{parent: s.cascadeOf(el), el: el, pseudo: true, values: map[string]computed{}}
	c.root = c.parent.root
	sc := s.scopeOf(el.Root())
	if len(sc.sets(everything)) == 0 {
		return c
	}
	s.subject.Reset(el, selector.AnyAncestors())
	for _, set := range sc.applied[everything].router.Route(&s.subject) {
		set.Index.MatchPseudo(&sc.matcher, &s.subject, pseudo, func(r *rule, specificity selector.Specificity) {
			c.matches = append(c.matches, set.Value.match(r, specificity, 0))
		})
	}
	return c
}
