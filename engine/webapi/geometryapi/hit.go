package geometryapi

import (
	"cmp"
	"slices"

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
	hit := func(n *dom.Node) bool {
		box := boundingRect(n)
		return box.x <= x && x < box.x+box.width && box.y <= y && y < box.y+box.height &&
			styles.Visible(n) && styles.Value(n, "pointer-events") != "none" && input.BlockingModal(n) == nil
	}
	top := doc.Hovered
	if !hit(top) {
		top = cmp.Or(lastHit(doc.Root, hit), input.BlockingModal(doc.Root), doc.DocumentElement())
	}
	for n := top; n.IsElement(); n = n.FlatParent() {
		if seen := n.Retarget(root); !slices.Contains(found, seen) {
			found = append(found, seen)
		}
	}
	return found
}

func lastHit(parent *dom.Node, hit func(*dom.Node) bool) *dom.Node {
	for _, n := range slices.Backward(slices.Collect(parent.FlatChildren())) {
		if !style.Of(n.Doc).Rendered(n) {
			continue
		}
		if inside := lastHit(n, hit); inside != nil {
			return inside
		}
		if hit(n) {
			return n
		}
	}
	return nil
}
