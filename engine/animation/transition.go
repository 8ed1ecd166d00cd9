package animation

import (
	"maps"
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
		s.release(c.el)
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
			if to := s.styles.Value(c.el, property); canTransition(property, c.former[i], to) {
				s.startTransition(c, property, c.former[i], to)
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
	isMotion := strings.HasPrefix(property, "animation") || strings.HasPrefix(property, "transition")
	return from != to && from != "auto" && to != "auto" && !isMotion &&
		(property == "visibility" || strings.ContainsAny(from+to, "0123456789"))
}

func (s *search) startTransition(c *candidate, property, from, to string) {
	cancelWhere(c.el, func(a *Animation) bool { return a.Kind == "transition" && a.Name == property })
	for i, name := range slices.Backward(c.listed) {
		if name == "all" || slices.Contains(longhands(name), property) {
			if timing := s.timing(c.el, "transition", i); timing.End() > 0 {
				timing.Easing = s.item(c.el, "transition-timing-function", i)
				a := s.startFromCSS(c.el, "transition", property, timing)
				a.from, a.to = from, to
			}
			return
		}
	}
}

// showTransitions holds elements at the present values of their transitions. While time stands still, only the restless have others.
func (t *Timeline) showTransitions() {
	restless := t.restless
	if now := t.Now(); now != t.shownAt {
		t.shownAt, restless = now, slices.AppendSeq(restless, maps.Keys(t.transitioning))
		for _, a := range t.current {
			if a.Kind == "transition" {
				restless = append(restless, a.Effect.Target)
			}
		}
	}
	t.restless = nil
	for _, el := range restless {
		var values []css.Declaration
		for _, a := range t.currentOn(el) {
			if a.Kind != "transition" || !a.relevant() {
				continue
			}
			_, progress := a.Effect.Progress(a.CurrentTime())
			if value, ok := between(a.from, a.to, ease(a.Effect.Easing, progress)); ok {
				values = append(values, css.Declaration{Name: a.Name, Value: value})
			}
		}
		t.hold(el, values)
	}
}

// release lets an element and its ancestors go from their transitions until they are next shown, for a look at the styles below.
func (t *Timeline) release(el *dom.Node) {
	for ; el != nil && len(t.transitioning) > 0; el = el.FlatParent() {
		if t.transitioning[el] != nil {
			t.hold(el, nil)
			t.restless = append(t.restless, el)
		}
	}
}

func (t *Timeline) hold(el *dom.Node, values []css.Declaration) {
	switch {
	case values != nil:
		t.transitioning[el] = values
	case t.transitioning[el] != nil:
		delete(t.transitioning, el)
	default:
		return
	}
	t.fill(el)
}
