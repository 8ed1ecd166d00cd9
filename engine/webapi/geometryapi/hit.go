package geometryapi

import (
	"cmp"
	"slices"

	"github.com/hesod/hesod/engine/animation"
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/input"
	"github.com/hesod/hesod/engine/style"
)

func init() {
	for _, name := range []string{"Document", "ShadowRoot"} {
		bind.Extend(name, func() []bind.Member {
			return []bind.Member{
				bind.Method("elementsFromPoint", 2, func(c bind.Call, root *dom.Node) any { return elementsAt(c, root) }),
				bind.Method("elementFromPoint", 2, func(c bind.Call, root *dom.Node) any {
					if found := elementsAt(c, root); len(found) > 0 {
						return found[0]
					}
					return nil
				}),
			}
		})
	}
}

// elementsAt lists, as root's tree sees them, the topmost element whose estimated box
// holds a point, and its ancestors. Siblings overlap, so the one that the
// pointer is on counts as the topmost, and otherwise the last.
func elementsAt(c bind.Call, root *dom.Node) (found []*dom.Node) {
	x, y, doc := c.Finite(c.Arg(0)), c.Finite(c.Arg(1)), root.Doc
	if doc.View == nil || x < 0 || y < 0 || x > viewport.width || y > viewport.height {
		return nil
	}
	styles := style.Of(doc)
	animation.Of(doc).Restyle()
	reachable := func(n *dom.Node) bool {
		return styles.Visible(n) && styles.Value(n, "pointer-events") != "none" && input.BlockingModal(n) == nil
	}
	top := doc.Hovered
	if !targetOf(top).holds(x, y) || !reachable(top) {
		top = cmp.Or(stackOf(doc).topmost(x, y, reachable), input.BlockingModal(doc.Root), doc.DocumentElement())
	}
	for n := top; n.IsElement(); n = n.FlatParent() {
		if seen := n.Retarget(root); !slices.Contains(found, seen) {
			found = append(found, seen)
		}
	}
	return found
}

// target is an element and its estimated box.
type target struct {
	el *dom.Node
	spot
	size
}

func targetOf(n *dom.Node) target { return target{el: n, size: sizeOf(n), spot: locate(n).border} }

func (t target) holds(x, y float64) bool {
	return t.x <= x && x < t.x+t.width && t.y <= y && y < t.y+t.height
}

// stack is a document's rendered elements from the topmost down, measured only as far as a search has gone since the last change.
type stack struct {
	stamp    style.Stamp
	measured []target
	// path leads to the next element: each entry has the children of the one before that are yet to be measured.
	path []unmeasured
}

type unmeasured struct {
	parent   *dom.Node
	children []*dom.Node
}

var stacks dom.Slot[stack]

func stackOf(doc *dom.Document) *stack {
	s := stacks.Ensure(doc.Root)
	if now := style.Of(doc).Stamp(); now != s.stamp {
		*s = stack{stamp: now}
		s.enter(doc.Root)
	}
	return s
}

func (s *stack) enter(n *dom.Node) {
	s.path = append(s.path, unmeasured{n, slices.Collect(n.FlatChildren())})
}

func (s *stack) topmost(x, y float64, reachable func(*dom.Node) bool) *dom.Node {
	for i := 0; i < len(s.measured) || s.measureNext(); i++ {
		if t := &s.measured[i]; t.holds(x, y) && reachable(t.el) {
			return t.el
		}
	}
	return nil
}

func (s *stack) measureNext() bool {
	for len(s.path) > 0 {
		at := &s.path[len(s.path)-1]
		last := len(at.children) - 1
		if last < 0 {
			s.measured, s.path = append(s.measured, targetOf(at.parent)), s.path[:len(s.path)-1]
			return true
		}
		child := at.children[last]
		if at.children = at.children[:last]; style.Of(child.Doc).Rendered(child) {
			s.enter(child)
		}
	}
	return false
}
