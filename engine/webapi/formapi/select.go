package formapi

import (
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/reflected"
)

func init() {
	domapi.DefineElement(bind.Interface{Name: "HTMLSelectElement", Members: func() []bind.Member {
		return slices.Concat(listedMembers(), optionListMembers(func(sel *dom.Node) *dom.Node { return sel }), []bind.Member{
			autocompleteMember(),
			reflected.Bool("disabled"),
			reflected.Bool("multiple"),
			reflected.Bool("required"),
			reflected.Uint("size", 0),
			getter("type", forms.Type),
			labelsMember(),
			valueMember(bind.Call.String),
			bind.Getter("options", func(c bind.Call, sel *dom.Node) any {
				return cachedCollection(c, "HTMLOptionsCollection", sel, forms.Options)
			}),
			bind.Getter("selectedOptions", func(c bind.Call, sel *dom.Node) any {
				return cachedCollection(c, "HTMLCollection", sel, forms.SelectedOptions)
			}),
			bind.Method("item", 1, func(c bind.Call, sel *dom.Node) any { return optionAt(sel, c.Uint(0)) }),
			bind.Method("namedItem", 1, func(c bind.Call, sel *dom.Node) any {
				return domapi.StaticNodeList(forms.Options(sel)).NamedItem(c.String(0))
			}),
			bind.Void("remove", 0, func(c bind.Call, sel *dom.Node) {
				if len(c.Args) == 0 {
					sel.Remove()
				} else {
					removeOption(sel, c.Int(0))
				}
			}),
			bind.Properties[*dom.Node]{
				Length:  func(sel *dom.Node) int { return len(forms.Options(sel)) },
				Item:    func(_ bind.Call, sel *dom.Node, i int) any { return optionAt(sel, i) },
				SetItem: setOption,
			}.Member(),
			bind.ArrayLike(),
		})
	}}, "select")
}
