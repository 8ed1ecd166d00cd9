package formapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/input"
)

func init() {
	bind.Extend("Document", func() []bind.Member {
		return []bind.Member{
			bind.Method("execCommand", 1, func(c bind.Call, n *dom.Node) any { return input.Execute(n.Doc, c.String(0), c.StringOr(2, "")) }),
			bind.Method("queryCommandEnabled", 1, func(c bind.Call, n *dom.Node) any { return input.CanExecute(n.Doc, c.String(0)) }),
			bind.Method("queryCommandSupported", 1, func(c bind.Call, _ *dom.Node) any { return input.SupportsCommand(c.String(0)) }),
		}
	})
}
