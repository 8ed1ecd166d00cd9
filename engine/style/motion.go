package style

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/selector"
)

// Motion says whether any rule gives an element an animation, or a transition.
type Motion struct {
	Animates, Transitions bool
	// Roamed says that it depends on more than the era, and the names and attributes of the element and its ancestors.
	Roamed bool
}

// Motion gives that of el. Only such rules are compiled for it.
func (s *Styles) Motion(el *dom.Node) (motion Motion) {
	s.refresh()
	sc := s.scopeOf(el.Root())
	s.scratch, _ = s.collect(s.scratch[:0], el, sc, selector.AnyAncestors(), motionOnly)
	for _, m := range s.scratch {
		for _, d := range m.declarations {
			motion.Animates = motion.Animates || strings.Contains(d.Name, "animation")
			motion.Transitions = motion.Transitions || strings.Contains(d.Name, "transition")
		}
	}
	motion.Roamed = sc.matcher.Roamed
	return motion
}

func unquoted(name string) string { return strings.Trim(dom.TrimSpace(name), `"'`) }

// HasKeyframes reports whether el's tree, or one around it, has a @keyframes rule of this name.
func (s *Styles) HasKeyframes(el *dom.Node, name string) bool {
	s.refresh()
	defines := func(set *appliedSet) bool { return slices.Contains(set.Value.keyframes, unquoted(name)) }
	for root := cmp.Or(el.ShadowRoot(), el.Root()); ; root = root.Host().Root() {
		if found := slices.ContainsFunc(s.scopeOf(root).sets(motionOnly), defines); found || root.Host() == nil {
			return found
		}
	}
}

// Declared lists the properties that rules set on el, as they name them.
func (s *Styles) Declared(el *dom.Node) (properties []string) {
	s.refresh()
	for _, m := range s.cascadeOf(el).matches {
		for _, d := range m.declarations {
			properties = append(properties, d.Name)
		}
	}
	return properties
}

var animated dom.Slot[[]css.Declaration]

// SetAnimated gives el the values that animations hold it at, which beat all that are not important.
func (s *Styles) SetAnimated(el *dom.Node, values []css.Declaration) {
	if held := animated.Ensure(el); !slices.Equal(*held, values) {
		*held = values
		s.forget(el)
		s.doc.Version++
	}
}

func appendAnimated(matches []match, el *dom.Node) []match {
	if values := animated.Value(el); len(values) > 0 {
		return append(matches, match{declarations: values, inline: true, order: 1})
	}
	return matches
}
