package animation

import (
	"slices"
	"sync"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/style"
)

// route leads a search to the few elements at which the changes may call for something, in the order in which a whole one would come to them.
type route struct {
	style.Reach
	// onward has, for each of their ancestors, the children that lead to one.
	onward map[*dom.Node][]*dom.Node
}

// routes are the two ways to a route, each tried once for all changes.
type routes struct {
	// restyled is to what may have another style, and moving to what may have any motion.
	restyled, moving func() *route
}

// fewTransitioning is how many elements are sooner examined than ruled out.
const fewTransitioning = 16

func (s *search) planRoutes() routes {
	return routes{
		restyled: sync.OnceValue(func() *route {
			if len(s.census.transitioning) <= fewTransitioning {
				return nil
			}
			return s.plan(s.styles.StyleReach, s.census.unsure)
		}),
		moving: sync.OnceValue(func() *route { return s.plan(s.styles.MotionReach, s.census.unsure, s.census.transitioning) }),
	}
}

// plan gives nil if a route would be about as long as a whole search.
func (s *search) plan(reach func(*style.Reach, *dom.Node, []dom.Attr) bool, always ...map[*dom.Node]bool) *route {
	const leastSpare = 128
	r := &route{style.Reach{Elements: map[*dom.Node]bool{}, Spare: leastSpare + s.census.size/8}, map[*dom.Node][]*dom.Node{}}
	for _, set := range always {
		if len(set) > r.Spare {
			return nil
		}
		for el := range set {
			r.Add(el, false)
		}
	}
	for _, el := range s.changes.roots {
		if !el.Connected() || el.Doc != s.doc {
			continue
		}
		former, changed := s.changes.former[el]
		if changed && !reach(&r.Reach, el, former) {
			return nil
		}
		// Sheets in a shadow tree select its host's children too.
		r.Add(el, !changed || s.changes.inserted[el] || el.Parent.Shadow() != nil && el.Parent.Host() == nil)
	}
	joined := map[*dom.Node]bool{}
	for el := range r.Elements {
		for ; el.Parent != nil && !joined[el]; el = el.Parent {
			joined[el], r.onward[el.Parent] = true, append(r.onward[el.Parent], el)
		}
	}
	return r
}

// takeRoute searches below a changed element by a route, if there is one.
func (s *search) takeRoute(root *dom.Node) bool {
	if s.changes.searchAll || s.seen[root] || !s.hasCensus() {
		return false
	}
	if s.routes.moving == nil {
		s.routes = s.planRoutes()
	}
	for _, planned := range [...]func() *route{s.routes.restyled, s.routes.moving} {
		if r := planned(); r != nil && s.holdsBelow(r, root) {
			s.follow(r, root)
			return true
		}
	}
	return false
}

// holdsBelow reports whether nothing at or above root may have changed all that is below it.
func (s *search) holdsBelow(r *route, root *dom.Node) bool {
	el := root
	for ; el.IsElement(); el = el.FlatParent() {
		if el.Tag == atom.Slot || r.Elements[el] || isOpaque(el) && (el == root || len(s.changes.former) > 1) {
			return false
		}
	}
	return el != nil
}

func (s *search) follow(r *route, el *dom.Node) {
	below, reached := r.Elements[el]
	if below || isOpaque(el) || s.seen[el] {
		s.visit(el, false)
		return
	}
	if s.seen[el] = true; reached && !s.examined[el] {
		s.examine(el, false)
	}
	for _, child := range inOrder(r.onward[el], el) {
		s.follow(r, child)
	}
}

func inOrder(children []*dom.Node, parent *dom.Node) []*dom.Node {
	const few = 4
	if len(children) <= few {
		slices.SortFunc(children, dom.CompareInTree)
		return children
	}
	wanted := make(map[*dom.Node]bool, len(children))
	for _, child := range children {
		wanted[child] = true
	}
	return slices.DeleteFunc(parent.Children(), func(child *dom.Node) bool { return !wanted[child] })
}
