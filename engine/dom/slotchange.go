package dom

import (
	"slices"

	"golang.org/x/net/html/atom"
)

// slotClaim is the name whose nodes a slot shows, for the first slot of each name in a shadow tree.
type slotClaim struct {
	name string
	held bool
}

var slotClaims Slot[slotClaim]

// WatchSlots calls changed, which must not run script, whenever a slot comes to show other nodes.
func (d *Document) WatchSlots(changed func(slot *Node)) {
	reassigned := func(host *Node, name string) {
		if root := host.ShadowRoot(); root != nil && !root.Shadow().Manual {
			if slot := root.slotNamed(name); slot != nil {
				changed(slot)
			}
		}
	}
	d.Watch(&Watcher{
		slotAssigned: changed,
		ChildrenChanged: func(c ChildChange) {
			root := c.Parent.Root()
			if root.Host() == nil && c.Parent.ShadowRoot() == nil {
				return
			}
			moved := slices.Concat(c.Removed, c.Added)
			for _, n := range moved {
				if slot := n.slotIn(c.Parent); slot != nil && (n.IsElement() || n.IsText()) {
					changed(slot)
				}
			}
			if root.Host() == nil {
				return
			}
			if c.Parent.Tag == atom.Slot && len(c.Parent.AssignedNodes()) == 0 {
				changed(c.Parent)
			}
			if slots := slotsWithin(moved...); len(slots) > 0 {
				root.renewClaims(slots, changed)
			}
		},
		AttrChanged: func(c AttrChange) {
			switch {
			case c.Old == c.Value:
			case c.Name == "slot" && c.Element.Parent != nil:
				reassigned(c.Element.Parent, c.Old)
				reassigned(c.Element.Parent, c.Value)
			case c.Name == "name" && c.Element.Tag == atom.Slot && c.Element.Root().Host() != nil:
				c.Element.Root().renewClaims(nil, changed, c.Old, c.Value)
			}
		},
	})
}

func slotsWithin(roots ...*Node) []*Node {
	var slots []*Node
	for _, root := range roots {
		for n := root; n != nil; n = n.Next(root) {
			if n.Tag == atom.Slot {
				slots = append(slots, n)
			}
		}
	}
	return slots
}

// renewClaims settles which slot has each name in the shadow root n, which some slots have joined or left,
// or in which one has changed between some names.
func (n *Node) renewClaims(moved []*Node, changed func(slot *Node), names ...string) {
	if n.Shadow().Manual {
		for _, slot := range moved {
			if len(slot.manualNodesIn(n.Host())) > 0 {
				changed(slot)
			}
		}
		return
	}
	for _, slot := range moved {
		names = append(names, slot.Attr("name"))
	}
	var slots []*Node
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		slots = append(slots, n.slotsNamed(name)...)
	}
	slots = n.inTreeOrder(slots)
	wanted := func(claim slotClaim) bool { return claim.held && len(n.Host().childrenForSlot(claim.name)) > 0 }
	for _, slot := range append(slots, moved...) {
		name, old := slot.Attr("name"), slotClaims.Ensure(slot)
		claim := slotClaim{name, n.slotNamed(name) == slot}
		if claim != *old && (wanted(claim) || wanted(*old)) {
			changed(slot)
		}
		*old = claim
	}
}

// inTreeOrder sorts some elements below n. For many, one walk costs less than comparing them.
func (n *Node) inTreeOrder(elements []*Node) []*Node {
	if len(elements) <= fewNodes {
		slices.SortFunc(elements, CompareInTree)
		return elements
	}
	among := map[*Node]bool{}
	for _, e := range elements {
		among[e] = true
	}
	return n.ElementsWhere(func(e *Node) bool { return among[e] })
}
