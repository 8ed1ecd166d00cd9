package formapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/reflected"
)

func init() {
	domapi.DefineElement(bind.Interface{Name: "HTMLLabelElement", Members: func() []bind.Member {
		return []bind.Member{
			reflected.String("htmlFor", "for"),
			getter("control", forms.LabeledControl),
			getter("form", func(n *dom.Node) *dom.Node { return ownerOf(forms.LabeledControl(n)) }),
		}
	}}, "label")
}
