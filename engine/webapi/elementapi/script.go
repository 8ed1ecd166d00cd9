package elementapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/window"
)

func init() {
	domapi.DefineElement(bind.Interface{
		Name: "HTMLScriptElement",
		Members: func() []bind.Member {
			return mirrors("src:url type noModule:bool defer:bool integrity charset event htmlFor=for",
				crossOrigin(), referrerPolicy(), fetchPriority(), textMember((*dom.Node).ChildText),
				bind.Accessor("async",
					func(_ bind.Call, n *dom.Node) any { return window.ScriptIsAsync(n) },
					func(c bind.Call, n *dom.Node) { window.SetScriptAsync(n, c.Bool(0)) }),
			)
		},
		Statics: func() []bind.Member {
			return []bind.Member{bind.Static("supports", 1, func(c bind.Call) any {
				return dom.HasToken("classic module importmap", c.String(0))
			})}
		},
	}, "script")
}
