package style

import (
	"math"
	"slices"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/selector"
)

// match is the declarations of a rule that applies to an element, and where they stand.
type match struct {
	declarations []css.Declaration
	// tree counts how far inside the element's own tree the rule's is; an outer one is negative.
	tree, layer, set, order int
	specificity             selector.Specificity
	inline                  bool
}

func (set *placedSet) match(r *rule, specificity selector.Specificity, tree int) match {
	return match{r.declarations, tree, set.layers[r.layer].rank, set.rank, r.order, specificity, false}
}

// rank compares in the order of its fields; the greater wins.
type rank [8]int

// layerFields is how many fields of a rank tell layers apart.
const layerFields = 4

func (m *match) rank(index int) rank {
	r := rank{0, -m.tree, 0, m.layer, int(m.specificity), m.set, m.order, index}
	if m.inline {
		r[2] = 1
	}
	if m.declarations[index].Important {
		r[0], r[1], r[3] = 1, m.tree, -m.layer
	}
	return r
}

// winner is the declaration that wins the cascade for a property, which may be a shorthand's.
func winner(matches []match, property string, definition *css.Definition) (won css.Declaration) {
	for ceiling := (rank{math.MaxInt}); ; {
		best := rank{-1}
		for i := range matches {
			for j, d := range matches[i].declarations {
				if !definition.Sets(d.Name, property) {
					continue
				}
				if r := matches[i].rank(j); slices.Compare(r[:], best[:]) > 0 && slices.Compare(r[:layerFields], ceiling[:layerFields]) < 0 {
					best, won = r, d
				}
			}
		}
		if won.Value != "revert-layer" {
			return won
		}
		ceiling, won = best, css.Declaration{}
	}
}

// collect appends what applies to el, which is in sc, and gives the filter for el's children.
func (s *Styles) collect(matches []match, el *dom.Node, sc *scope, ancestors selector.Filter, d depth) ([]match, selector.Filter) {
	var (
		set  *appliedSet
		tree int
	)
	found := func(r *rule, specificity selector.Specificity) {
		matches = append(matches, set.Value.match(r, specificity, tree))
	}
	sc.update()
	sc.matcher.Roamed = false
	if len(sc.sets(d)) > 0 {
		ancestors = s.subject.Reset(el, ancestors)
		for _, set = range sc.applied[d].router.Route(&s.subject) {
			set.Index.Match(&sc.matcher, &s.subject, found)
		}
	}
	for slot := el.AssignedSlot(); slot != nil; slot = slot.AssignedSlot() {
		inner := s.scopeOf(slot.Root())
		tree++
		for _, set = range inner.sets(d) {
			set.Index.MatchSlotted(&inner.matcher, slot, el, found)
		}
	}
	if root := el.ShadowRoot(); root != nil {
		inner := s.scopeOf(root)
		tree++
		for _, set = range inner.sets(d) {
			set.Index.MatchHost(&inner.matcher, found)
		}
	}
	if host := sc.matcher.Host; host != nil && el.HasAttr("part") {
		outer := s.scopeOf(host.Root())
		tree = -1
		for _, set = range outer.sets(d) {
			set.Index.MatchPart(&outer.matcher, host, el, found)
		}
	}
	return appendAnimated(appendInline(matches, el, d), el), ancestors
}

func appendInline(matches []match, el *dom.Node, d depth) []match {
	var declarations []css.Declaration
	for item := range css.Items(el.Attr("style")) {
		declarations = d.appendWanted(declarations, item)
	}
	if declarations == nil {
		return matches
	}
	return append(matches, match{declarations: declarations, inline: true})
}

// specified is the value that authors give a longhand, with variables
// replaced. It is "" if they give none, and may be inherit, initial or unset.
func (s *Styles) specified(el *dom.Node, matches []match, property string, definition *css.Definition) string {
	d := winner(matches, property, definition)
	if css.HasVariables(d.Value) {
		value, ok := css.Substitute(d.Value, func(name string) (string, bool) { return s.variable(el, name) })
		if ok {
			d.Value, ok = css.Normalize(d.Name, value)
		}
		if !ok {
			return "unset"
		}
	}
	if d.Name == "" || d.Value == "revert" || d.Value == "revert-layer" {
		return ""
	}
	return css.Longhand(d.Name, d.Value, property)
}

// inherits reports whether a specified value stands for the parent's.
func inherits(value string, definition *css.Definition) bool {
	return value == "inherit" || definition.Inherited && (value == "" || value == "unset")
}

func isInitial(value string) bool { return value == "" || value == "initial" || value == "unset" }

// styleParent is the element that el inherits from, or nil.
func styleParent(el *dom.Node) *dom.Node {
	parent := el.FlatParent()
	if parent == nil {
		parent = el.Parent // a host's child that no slot shows
	}
	if !parent.IsElement() {
		return nil
	}
	return parent
}
