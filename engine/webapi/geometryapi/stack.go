package geometryapi

import (
	"math"
	"slices"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/input"
	"github.com/hesod/hesod/engine/style"
)

// many is the number of elements from which their measures are worth keeping from one change to the next.
const many = 64

// stack is the targets that a point can hit, from the topmost down, measured only as far as a search has gone since the last change.
type stack struct {
	styles *style.Styles
	stamp  style.Stamp
	modal  *dom.Node
	// again says that the document has been searched before, and so is likely to be after the next change.
	again    bool
	measured []target
	// path leads to the next element: each entry has the children of the one before that are yet to be measured.
	path []unmeasured
	// passed counts the nodes so far.
	passed int
}

type unmeasured struct {
	parent   *dom.Node
	children []*dom.Node
	// start is where the parent's targets start among the measured, and thinned how many it had when those were last thinned.
	start, thinned int
	// passed is the stack's count before the parent.
	passed int
	isWide bool
}

// cover is the targets of an element and of all below it, while that modal dialog is open.
type cover struct {
	targets []target
	modal   *dom.Node
}

var stacks dom.Slot[stack]

func stackOf(doc *dom.Document) *stack {
	s, styles := stacks.Ensure(doc.Root), style.Of(doc)
	if now := styles.Stamp(); now != s.stamp {
		*s = stack{styles: styles, stamp: now, modal: input.BlockingModal(doc.Root), again: s.styles != nil}
		if s.enter(doc.Root); s.again {
			styles.Hold(math.MaxInt)
		}
	}
	return s
}

func (s *stack) enter(n *dom.Node) {
	children := slices.Collect(n.FlatChildren())
	s.path = append(s.path, unmeasured{parent: n, children: children, start: len(s.measured), passed: s.passed, isWide: len(children) > many})
}

func (s *stack) topmost(x, y float64) *dom.Node {
	for targets := s.measured; ; targets = s.measureNext() {
		if i := slices.IndexFunc(targets, func(t target) bool { return t.holds(x, y) }); i >= 0 {
			return targets[i].el
		}
		if len(s.path) == 0 {
			return nil
		}
	}
}

// measureNext takes one step, and gives the targets that it has added.
func (s *stack) measureNext() []target {
	at := &s.path[len(s.path)-1]
	if len(s.measured)-at.start > 2*at.thinned+many {
		s.thin(at)
	}
	last := len(at.children) - 1
	if last < 0 {
		return s.leave(at)
	}
	child := at.children[last]
	at.children, s.passed = at.children[:last], s.passed+1
	if !child.IsElement() {
		return nil
	}
	if kept := style.Kept[subtreeMeasures](s.styles, child); kept != nil && kept.cover != nil && kept.cover.modal == s.modal {
		s.measured, s.passed = append(s.measured, kept.cover.targets...), s.passed+many
		return kept.cover.targets
	}
	if s.styles.Rendered(child) {
		s.enter(child)
	}
	return nil
}

// leave measures an element whose children have been.
func (s *stack) leave(at *unmeasured) (added []target) {
	s.path = s.path[:len(s.path)-1]
	if t := targetOf(at.parent); t.isOnScreen() && isReachable(t.el) {
		added = []target{t}
		s.measured = append(s.measured, t)
	}
	if s.again && len(s.path) > 0 && (s.passed-at.passed > many || s.path[len(s.path)-1].isWide) {
		s.thin(at)
		style.Keep[subtreeMeasures](s.styles, at.parent).cover = &cover{slices.Clone(s.measured[at.start:]), s.modal}
	}
	return added
}

// thin drops those of an element's targets that lie under another with the same box, as the rows of a list do.
func (s *stack) thin(at *unmeasured) {
	seen := map[area]bool{}
	var above area
	at.thinned = len(slices.DeleteFunc(s.measured[at.start:], func(t target) bool {
		if t.area == above || seen[t.area] {
			return true
		}
		above, seen[t.area] = t.area, true
		return false
	}))
	s.measured = s.measured[:at.start+at.thinned]
}
