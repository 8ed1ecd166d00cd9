package formapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/webapi/domapi"
)

func init() {
	bind.Define(bind.Interface{Name: "RadioNodeList", Parent: "NodeList", Members: func() []bind.Member {
		return []bind.Member{
			bind.Accessor("value", func(_ bind.Call, l *domapi.Collection) any {
				if radio := firstRadio(l, forms.Checked); radio != nil {
					return forms.Value(radio)
				}
				return ""
			}, func(c bind.Call, l *domapi.Collection) {
				value := c.String(0)
				if radio := firstRadio(l, func(n *dom.Node) bool { return forms.Value(n) == value }); radio != nil {
					forms.SetChecked(radio, true)
				}
			}),
		}
	}})
}

func firstRadio(l *domapi.Collection, match func(*dom.Node) bool) *dom.Node {
	for _, n := range l.Nodes() {
		if forms.Is(n, "radio") && match(n) {
			return n
		}
	}
	return nil
}
