package domapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
)

func init() {
	bind.Define(bind.Interface{Name: "ShadowRoot", Parent: "DocumentFragment", Members: func() []bind.Member {
		return append(Handlers("slotchange"),
			getter("mode", func(n *dom.Node) string { return n.Shadow().Mode() }),
			getter("slotAssignment", func(n *dom.Node) string {
				if n.Shadow().Manual {
					return "manual"
				}
				return "named"
			}),
			getter("host", (*dom.Node).Host),
			getter("delegatesFocus", func(n *dom.Node) bool { return n.Shadow().DelegatesFocus }),
			getter("clonable", func(n *dom.Node) bool { return n.Shadow().Clonable }),
			getter("serializable", func(n *dom.Node) bool { return n.Shadow().Serializable }),
		)
	}})
}

func attachShadow(c bind.Call, host *dom.Node) any {
	init := dom.ShadowInit{Clonable: c.Flag(0, "clonable")}
	registry := registryOption(c, 0, host.Doc)
	init.DelegatesFocus = c.Flag(0, "delegatesFocus")
	mode := webidl.EnumOption(c, 0, "mode", "", "open", "closed")
	webidl.Require(c.Realm, mode != "", "The shadow root's mode is required.")
	init.Closed, init.Serializable = mode == "closed", c.Flag(0, "serializable")
	init.Manual = webidl.EnumOption(c, 0, "slotAssignment", "named", "named", "manual") == "manual"

	declared := host.ShadowRoot() != nil
	root, err := host.AttachShadow(init)
	c.Check(err)
	if !declared {
		root.SetRegistry(registry)
	}
	if state := customStates.Get(host); state != nil && state.constructedBy() != nil {
		state.ownsShadow = true
	}
	notifierOf(window.Of(c)).watchSlots(host.Doc)
	return root
}
