package formapi

import (
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/reflected"
)

func init() {
	domapi.DefineElement(bind.Interface{Name: "HTMLLegendElement", Members: func() []bind.Member {
		return []bind.Member{
			reflected.String("align"),
			getter("form", func(n *dom.Node) *dom.Node {
				if n.Parent.Is(atom.Fieldset) {
					return forms.Owner(n.Parent)
				}
				return nil
			}),
		}
	}}, "legend")
}
