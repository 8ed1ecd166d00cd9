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
	animation.Of(doc).Restyle()
	top := doc.Hovered
	if !targetOf(top).holds(x, y) || !isReachable(top) {
		top = cmp.Or(stackOf(doc).topmost(x, y), input.BlockingModal(doc.Root), doc.DocumentElement())
	}
	for n := top; n.IsElement(); n = n.FlatParent() {
		if seen := n.Retarget(root); !slices.Contains(found, seen) {
			found = append(found, seen)
		}
	}
	return found
}

func isReachable(n *dom.Node) bool {
	styles := style.Of(n.Doc)
	return styles.Visible(n) && styles.Value(n, "pointer-events") != "none" && input.BlockingModal(n) == nil
}

// target is an element and its estimated box.
type target struct {
	el *dom.Node
	area
}

type area struct {
	spot
	size
}

func targetOf(n *dom.Node) target { return target{n, area{size: sizeOf(n), spot: locate(n).border}} }

func (a area) holds(x, y float64) bool {
	return a.x <= x && x < a.x+a.width && a.y <= y && y < a.y+a.height
}

// isOnScreen reports whether a may hold a point of the viewport.
func (a area) isOnScreen() bool {
	return a.width > 0 && a.height > 0 && a.x <= viewport.width && a.y <= viewport.height && a.x+a.width > 0 && a.y+a.height > 0
}
