package domapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
)

func init() {
	for _, name := range []string{"DocumentType", "Element", "CharacterData"} {
		bind.Extend(name, childNodeMembers)
	}
	bind.Extend("Element", elementSiblings)
	bind.Extend("CharacterData", elementSiblings)
}

func childNodeMembers() []bind.Member {
	return []bind.Member{
		nodesMethod("before", (*dom.Node).PutBefore),
		nodesMethod("after", (*dom.Node).PutAfter),
		nodesMethod("replaceWith", (*dom.Node).ReplaceWith),
		bind.Void("remove", 0, func(_ bind.Call, n *dom.Node) { n.Remove() }),
		unscopables(),
	}
}

func elementSiblings() []bind.Member {
	return []bind.Member{
		getter("previousElementSibling", func(n *dom.Node) *dom.Node { return n.PrevSibling.ElementBackward() }),
		getter("nextElementSibling", func(n *dom.Node) *dom.Node { return n.NextSibling.ElementOnward() }),
	}
}

func assignedSlot() bind.Member {
	return getter("assignedSlot", func(n *dom.Node) *dom.Node {
		if slot := n.AssignedSlot(); slot != nil && !n.Parent.Shadow().Closed {
			return slot
		}
		return nil
	})
}
