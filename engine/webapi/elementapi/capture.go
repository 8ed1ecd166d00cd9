package elementapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/input"
)

func init() {
	bind.Extend("Element", func() []bind.Member {
		return []bind.Member{
			bind.Void("setPointerCapture", 1, func(c bind.Call, n *dom.Node) { c.Check(input.SetPointerCapture(n, c.Int(0), true)) }),
			bind.Void("releasePointerCapture", 1, func(c bind.Call, n *dom.Node) { c.Check(input.SetPointerCapture(n, c.Int(0), false)) }),
			bind.Method("hasPointerCapture", 1, func(c bind.Call, n *dom.Node) any { return input.HasPointerCapture(n, c.Int(0)) }),
		}
	})
}
