package domapi

import (
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/window"
)

func init() {
	bind.Define(bind.Interface{Name: "ShadowRoot", Parent: "DocumentFragment", Members: func() []bind.Member {
		return append(Handlers("slotchange"),
			getter("mode", func(n *dom.Node) string {
				if n.Shadow().Closed {
					return "closed"
				}
				return "open"
			}),
			getter("host", (*dom.Node).Host),
			getter("delegatesFocus", func(n *dom.Node) bool { return n.Shadow().DelegatesFocus }),
			getter("clonable", func(n *dom.Node) bool { return n.Shadow().Clonable }),
			getter("serializable", func(n *dom.Node) bool { return n.Shadow().Serializable }),
		)
	}})
}

func attachShadow(c bind.Call, host *dom.Node) any {
	init := dom.ShadowInit{Clonable: c.Flag(0, "clonable"), DelegatesFocus: c.Flag(0, "delegatesFocus")}
	mode := c.With(c.Option(0, "mode")).StringOr(0, "")
	if mode != "open" && mode != "closed" {
		return bind.TypeError("The shadow root's mode must be 'open' or 'closed'.")
	}
	init.Closed, init.Serializable = mode == "closed", c.Flag(0, "serializable")
	if d := definitionFor(host); d != nil && slices.Contains(d.disabledFeatures, "shadow") {
		return dom.Throw("NotSupportedError", "attachShadow() is disabled by disabledFeatures static field.")
	}
	notifierOf(window.Of(c)).watchSlots(host.Doc)
	return orThrow(host.AttachShadow(init))
}
