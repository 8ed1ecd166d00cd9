package style

import (
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/selector"
)

// Reach is the elements whose style some changes of attributes may have changed, other than by what is in shadow trees.
type Reach struct {
	// Elements says of each whether all below it may have another style too.
	Elements map[*dom.Node]bool
	// Spare is how much more work finding them may take, counted in elements.
	Spare int
}

// Add puts in an element, and with below, all that is below it.
func (r *Reach) Add(el *dom.Node, below bool) {
	r.Elements[el] = r.Elements[el] || below
	r.Spare--
}

// StyleReach adds to r what a change from an element's former attributes may reach. It fails if that is too much, or is not known.
// An element whose style attribute says "inherit" may be left out.
func (s *Styles) StyleReach(r *Reach, el *dom.Node, former []dom.Attr) bool {
	change := selector.ChangeOf(el, former)
	if !isPlain(change) {
		return false
	}
	s.refresh()
	sets := s.scopeOf(el.Root()).sets(everything)
	handedDown := func(d css.Declaration) bool {
		return reachesDown(d.Name, sets, func(set *ruleSet, sets func(string) bool) bool { return slices.ContainsFunc(set.mayInherit, sets) })
	}
	r.Add(el, slices.Contains(change.Names, "hidden") || slices.ContainsFunc(changedInline(el, former), handedDown))
	return r.addMatches(change, sets, handedDown)
}

// MotionReach is [Styles.StyleReach] for the answers of [Styles.Motion] that have not roamed.
func (s *Styles) MotionReach(r *Reach, el *dom.Node, former []dom.Attr) bool {
	change := selector.ChangeOf(el, former)
	s.refresh()
	if !isPlain(change) || !r.addMatches(change, s.scopeOf(el.Root()).sets(motionOnly), func(css.Declaration) bool { return false }) {
		r.Add(el, true)
	}
	r.Add(el, false)
	return r.Spare >= 0
}

func (r *Reach) addMatches(change *selector.Change, sets []*appliedSet, handedDown func(css.Declaration) bool) bool {
	const perRule = 16 // the first look for a rule's elements is a walk
	for _, set := range sets {
		r.Spare--
		if !set.Value.mentioned().Reach(change, func(rule *rule, elements []*dom.Node) bool {
			if r.Spare -= perRule; r.Spare < len(elements) {
				return false
			}
			below := len(elements) > 0 && slices.ContainsFunc(rule.declarations, handedDown)
			for _, el := range elements {
				r.Add(el, below)
			}
			return true
		}) {
			return false
		}
	}
	return r.Spare >= 0
}

// isPlain reports whether a change is only to attributes that no pseudo-class reads, nor any default style but that of hidden.
func isPlain(change *selector.Change) bool {
	return !slices.ContainsFunc(change.Names, func(name string) bool {
		return !dom.HasToken("class style hidden inert title role tabindex src alt", name) && !strings.HasPrefix(name, "data-") && !strings.HasPrefix(name, "aria-")
	})
}
