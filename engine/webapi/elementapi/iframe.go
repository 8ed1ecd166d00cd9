package elementapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/reflected"
	"github.com/hesod/hesod/engine/window"
)

func init() {
	define("HTMLIFrameElement", "iframe", func() []bind.Member {
		return mirrors(`src:url srcdoc name allow allowFullscreen:bool width height align scrolling frameBorder
			longDesc:url marginHeight:null marginWidth:null`,
			referrerPolicy(), loading(), reflected.TokenList("sandbox", "sandbox"),
		)
	})
	bind.Extend("HTMLIFrameElement", frameContent)
	bind.Extend("HTMLFrameElement", frameContent)
}

func frameContent() []bind.Member {
	return []bind.Member{
		bind.Getter("contentWindow", func(_ bind.Call, n *dom.Node) any { return window.ContentWindow(n) }),
		bind.Getter("contentDocument", func(c bind.Call, n *dom.Node) any {
			if w := window.ContentWindow(n); w != nil && w.SameOrigin(window.Of(c)) {
				return c.Wrap(w).Get("document")
			}
			return nil
		}),
	}
}
