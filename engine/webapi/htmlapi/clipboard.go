package htmlapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
)

// clipboard belongs to one document, so no page can read what another copied.
type clipboard struct {
	dom.Target
	text string
}

func init() {
	bind.Extend("Navigator", func() []bind.Member {
		return []bind.Member{bind.Getter("clipboard", func(_ bind.Call, n *navigator) any {
			if !n.SecureContext() {
				return goja.Undefined()
			}
			return window.Part[clipboard](n.Window)
		})}
	})
	bind.DefineFor[*clipboard](bind.Interface{Name: "Clipboard", Parent: "EventTarget", Members: func() []bind.Member {
		return []bind.Member{
			webidl.AsyncMethod("readText", func(_ bind.Call, board *clipboard) any { return board.text }),
			webidl.AsyncMethod("writeText", func(c bind.Call, board *clipboard) any {
				webidl.NeedArgs(c, 1)
				board.text = c.String(0)
				return goja.Undefined()
			}),
		}
	}})
}
