package dom

import (
	"slices"

	"golang.org/x/net/html/atom"
)

// slotSnapshot is what a slot showed when changes were last taken; on a shadow root, whether that may be stale.
type slotSnapshot struct {
	assigned []*Node
	stale    bool
}

var slotSnapshots Slot[slotSnapshot]

// WatchSlots calls stale when what the slots of a shadow root show may have
// changed, and not again for that root until [Node.TakeChangedSlots].
func (d *Document) WatchSlots(stale func(root *Node)) {
	mark := func(root *Node) {
		if root != nil && root.Host() != nil && !slotSnapshots.Ensure(root).stale {
			slotSnapshots.Ensure(root).stale = true
			stale(root)
		}
	}
	d.Watch(&Watcher{
		ChildrenChanged: func(c ChildChange) {
			mark(c.Parent.ShadowRoot())
			if root := c.Parent.Root(); root.Host() != nil && (slices.ContainsFunc(c.Added, holdsSlot) || slices.ContainsFunc(c.Removed, holdsSlot)) {
				mark(root)
			}
		},
		AttrChanged: func(c AttrChange) {
			if c.Name == "slot" && c.Element.Parent != nil {
				mark(c.Element.Parent.ShadowRoot())
			} else if c.Name == "name" && c.Element.Tag == atom.Slot {
				mark(c.Element.Root())
			}
		},
	})
}

func holdsSlot(n *Node) bool {
	for d := n; d != nil; d = d.Next(n) {
		if d.Tag == atom.Slot {
			return true
		}
	}
	return false
}

// TakeChangedSlots lists the slots below the shadow root n that show other nodes than when it was last called.
func (n *Node) TakeChangedSlots() []*Node {
	slotSnapshots.Ensure(n).stale = false
	return n.ElementsWhere(func(slot *Node) bool {
		if slot.Tag != atom.Slot {
			return false
		}
		snapshot, assigned := slotSnapshots.Ensure(slot), slot.AssignedNodes()
		changed := !slices.Equal(snapshot.assigned, assigned)
		snapshot.assigned = assigned
		return changed
	})
}
