package formapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/reflected"
)

func init() {
	domapi.DefineElement(bind.Interface{Name: "HTMLFieldSetElement", Members: func() []bind.Member {
		return append(listedMembers(),
			reflected.Bool("disabled"),
			getter("type", forms.Type),
			domapi.ListGetter("elements", "HTMLCollection", func(n *dom.Node) dom.List { return n.LiveElements("", forms.IsListed) }),
		)
	}}, "fieldset")
}
