package animation

import (
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
)

// candidate is an element whose properties may have begun to transition.
type candidate struct {
	el *dom.Node
	// listed has the entries of transition-property, and declared what "all" may stand for.
	listed, declared []string
	// former has the values before the changes, in the order of properties; nil if it was not rendered then.
	properties, former []string
}

func longhands(names ...string) (all []string) {
	for _, name := range names {
		if definition := css.Define(name); definition != nil && len(definition.Longhands) > 0 {
			all = append(all, definition.Longhands...)
		} else if definition != nil && !css.IsCustom(name) {
			all = append(all, name)
		}
	}
	return all
}

func (s *search) startTransitions() {
	if len(s.candidates) == 0 {
		return
	}
	for _, c := range s.candidates {
		for _, name := range css.Split(s.styles.Value(c.el, "transition-property")) {
			c.listed = append(c.listed, dom.TrimSpace(name))
		}
		c.declared = s.styles.Declared(c.el)
	}
	s.doc.Suppose(s.changes.former, func() {
		for _, c := range s.candidates {
			if s.styles.Rendered(c.el) {
				s.readFormer(c)
			}
		}
	})
	for _, c := range s.candidates {
		for i, property := range c.properties {
			if canTransition(property, c.former[i], s.styles.Value(c.el, property)) {
				s.startTransition(c, property)
			}
		}
	}
}

func (s *search) readFormer(c *candidate) {
	names := c.listed
	if slices.Contains(names, "all") {
		names = slices.Concat(names, c.declared, s.styles.Declared(c.el))
	}
	c.properties = slices.Compact(slices.Sorted(slices.Values(longhands(names...))))
	for _, property := range c.properties {
		c.former = append(c.former, s.styles.Value(c.el, property))
	}
}

// canTransition reports whether there are values between two. There are none between keywords.
func canTransition(property, from, to string) bool {
	return from != to && from != "auto" && to != "auto" && !IsEventType(property) &&
		(property == "visibility" || strings.ContainsAny(from+to, "0123456789"))
}

func (s *search) startTransition(c *candidate, property string) {
	cancelWhere(c.el, func(a *Animation) bool { return a.Kind == "transition" && a.Name == property })
	for i, name := range slices.Backward(c.listed) {
		if name == "all" || slices.Contains(longhands(name), property) {
			if timing := s.timing(c.el, "transition", i); timing.End() > 0 {
				s.startFromCSS(c.el, "transition", property, timing)
			}
			return
		}
	}
}
