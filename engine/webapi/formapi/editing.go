package formapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/input"
)

func init() {
	bind.Extend("InputEvent", func() []bind.Member {
		return []bind.Member{bind.Method("getTargetRanges", 0, func(_ bind.Call, e *dom.Event) any {
			ranges, _ := e.Fields["targetRanges"].([]*dom.StaticRange)
			return ranges
		})}
	})
	bind.Extend("Selection", func() []bind.Member {
		return []bind.Member{bind.Void("modify", 0, func(c bind.Call, s *dom.Selection) {
			input.ModifySelection(s, c.String(0), c.String(1), c.String(2))
		})}
	})
	bind.Extend("Document", func() []bind.Member {
		return []bind.Member{
			bind.Method("execCommand", 1, func(c bind.Call, n *dom.Node) any { return input.Execute(n.Doc, c.String(0), c.StringOr(2, "")) }),
			bind.Method("queryCommandEnabled", 1, func(c bind.Call, n *dom.Node) any { return input.CanExecute(n.Doc, c.String(0)) }),
			bind.Method("queryCommandSupported", 1, func(c bind.Call, _ *dom.Node) any { return input.SupportsCommand(c.String(0)) }),
		}
	})
}
