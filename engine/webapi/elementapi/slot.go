package elementapi

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/webidl"
)

func init() {
	define("HTMLSlotElement", "slot", func() []bind.Member {
		return mirrors("name",
			bind.Void("assign", 0, func(c bind.Call, slot *dom.Node) {
				nodes := make([]*dom.Node, len(c.Args))
				for i := range nodes {
					nodes[i] = bind.Arg[*dom.Node](c, i, "(Element or Text)")
					webidl.Require(c.Realm, nodes[i].IsElement() || nodes[i].IsText(), "parameter %d is not of type '(Element or Text)'.", i+1)
				}
				slot.Assign(nodes)
			}),
			bind.Method("assignedNodes", 0, func(c bind.Call, n *dom.Node) any { return assigned(n, c.Flag(0, "flatten")) }),
			bind.Method("assignedElements", 0, func(c bind.Call, n *dom.Node) any {
				return slices.DeleteFunc(assigned(n, c.Flag(0, "flatten")), func(n *dom.Node) bool { return !n.IsElement() })
			}),
		)
	})
}

// assigned lists what a slot shows. Flattening adds its fallback, and looks through the slots among them.
func assigned(slot *dom.Node, flatten bool) (flat []*dom.Node) {
	nodes := slices.Clone(slot.AssignedNodes())
	if !flatten || slot.Root().Host() == nil {
		return nodes
	}
	if len(nodes) == 0 {
		nodes = slot.Children()
	}
	for _, n := range nodes {
		if n.Tag == atom.Slot && n.Root().Host() != nil {
			flat = append(flat, assigned(n, true)...)
		} else if n.IsElement() || n.IsText() {
			flat = append(flat, n)
		}
	}
	return flat
}
