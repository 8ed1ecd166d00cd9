package dom

import (
	"slices"

	"golang.org/x/net/html/atom"
)

// fewNodes is how many are sooner looked through than indexed.
const fewNodes = 64

var (
	slotGroups    Slot[*Groups[string]] // on a shadow root: its slots, by name
	slottedGroups Slot[*Groups[string]] // on a host: its children, by the slot that they name
)

// ByAttr groups the elements below n that match by the value of an attribute, and keeps the groups on n.
func (n *Node) ByAttr(kept *Slot[*Groups[string]], attr string, match func(*Node) bool) *Groups[string] {
	groups := kept.Ensure(n)
	if *groups == nil {
		*groups = GroupBy(n.LiveElements(attr, match), func(e *Node, keys []string) []string { return append(keys, e.Attr(attr)) })
	}
	return *groups
}

// slotsNamed lists the slots of one name in the shadow root n. The caller must not change the list.
func (n *Node) slotsNamed(name string) (slots []*Node) {
	for d, seen := n.FirstChild, 0; d != nil; d, seen = d.Next(n), seen+1 {
		if seen > fewNodes || slotGroups.Get(n) != nil {
			return n.ByAttr(&slotGroups, "name", func(e *Node) bool { return e.Tag == atom.Slot }).Of(name)
		}
		if d.Tag == atom.Slot && d.Attr("name") == name {
			slots = append(slots, d)
		}
	}
	return slots
}

func (n *Node) slotNamed(name string) *Node {
	if slots := n.slotsNamed(name); len(slots) > 0 {
		return slots[0]
	}
	return nil
}

// childrenForSlot lists those of the host n's children that ask for a slot of this name.
func (n *Node) childrenForSlot(name string) (children []*Node) {
	for c, seen := n.FirstChild, 0; c != nil; c, seen = c.NextSibling, seen+1 {
		if seen > fewNodes && name != "" {
			return slices.Clone(n.ByAttr(&slottedGroups, "slot", func(e *Node) bool { return e.Parent == n }).Of(name))
		}
		if (c.Type == ElementNode || c.IsText()) && c.Attr("slot") == name {
			children = append(children, c)
		}
	}
	return children
}

// AssignedSlot is the slot that shows n, open or closed, or nil.
func (n *Node) AssignedSlot() *Node {
	if n.Parent == nil || n.Type != ElementNode && !n.IsText() {
		return nil
	}
	return n.slotIn(n.Parent)
}

// slotIn is the slot that shows n while it is a child of host, or nil.
func (n *Node) slotIn(host *Node) *Node {
	switch root := host.ShadowRoot(); {
	case root == nil:
		return nil
	case !root.Shadow().Manual:
		return root.slotNamed(n.Attr("slot"))
	case n.manualSlot() != nil && n.manualSlot().Root() == root:
		return n.manualSlot()
	}
	return nil
}

// AssignedNodes lists the host's children that the slot n shows.
func (n *Node) AssignedNodes() []*Node {
	if n.Tag != atom.Slot {
		return nil
	}
	root, name := n.Root(), n.Attr("name")
	if root.Host() != nil && root.Shadow().Manual {
		return n.manualNodesIn(root.Host())
	}
	if root.Host() == nil || root.slotNamed(name) != n {
		return nil
	}
	return root.Host().childrenForSlot(name)
}
