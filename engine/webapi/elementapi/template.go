package elementapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
)

func init() {
	define("HTMLTemplateElement", "template", func() []bind.Member {
		return mirrors("shadowRootDelegatesFocus:bool shadowRootClonable:bool shadowRootSerializable:bool shadowRootCustomElementRegistry",
			keywords("shadowRootSlotAssignment", "named manual", "named"),
			keywords("shadowRootMode", "open closed", ""),
			bind.Getter("content", func(_ bind.Call, n *dom.Node) any { return n.Content() }),
		)
	})
}
