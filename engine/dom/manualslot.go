package dom

import "slices"

var (
	manualNodes Slot[[]*Node] // on a slot
	manualSlots Slot[*Node]   // on what was assigned to one
)

func (n *Node) manualSlot() *Node { return manualSlots.Value(n) }

// manualNodesIn lists the children of host that were assigned to the slot n.
func (n *Node) manualNodesIn(host *Node) []*Node {
	return slices.DeleteFunc(slices.Clone(manualNodes.Value(n)), func(node *Node) bool {
		return node.Parent != host || node.manualSlot() != n
	})
}

// Assign gives the slot n these nodes, and takes them from any other slot.
func (n *Node) Assign(nodes []*Node) {
	slots, before := []*Node{n}, map[*Node][]*Node{n: n.AssignedNodes()}
	for _, node := range nodes {
		if slot := node.manualSlot(); slot != nil && !slices.Contains(slots, slot) {
			slots, before[slot] = append(slots, slot), slot.AssignedNodes()
		}
	}
	own := manualNodes.Ensure(n)
	for _, node := range *own {
		if node.manualSlot() == n {
			*manualSlots.Ensure(node) = nil
		}
	}
	*own = nil
	for _, node := range nodes {
		if node.manualSlot() != n {
			*own, *manualSlots.Ensure(node) = append(*own, node), n
		}
	}
	n.Doc.Version++

	slices.SortStableFunc(slots, CompareInTree)
	for _, slot := range slots {
		for _, w := range slot.Doc.watchers {
			if w.slotAssigned != nil && !slices.Equal(before[slot], slot.AssignedNodes()) {
				w.slotAssigned(slot)
			}
		}
	}
}
