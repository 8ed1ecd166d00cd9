package formapi

import (
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/reflected"
	"github.com/hesod/hesod/engine/webapi/webidl"
)

func init() {
	domapi.DefineElement(bind.Interface{Name: "HTMLTextAreaElement", Members: func() []bind.Member {
		return slices.Concat(listedMembers(), textMembers(), []bind.Member{
			reflected.PositiveUint("cols", 20),
			reflected.Bool("disabled"),
			reflected.PositiveUint("rows", 2),
			reflected.String("wrap"),
			getter("type", forms.Type),
			labelsMember(),
			valueMember(webidl.NullIsEmpty),
			accessor("defaultValue", forms.DefaultValue, forms.SetDefaultValue, bind.Call.String),
			getter("textLength", func(n *dom.Node) int { return dom.CountUnits(forms.Value(n)) }),
		})
	}}, "textarea")
}
