package formapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/reflected"
	"github.com/hesod/hesod/engine/window"
)

func init() {
	domapi.DefineElement(bind.Interface{Name: "HTMLOptionElement", Members: func() []bind.Member {
		return []bind.Member{
			reflected.Bool("defaultSelected", "selected"),
			reflected.Bool("disabled"),
			getter("form", func(n *dom.Node) *dom.Node { return ownerOf(forms.SelectOf(n)) }),
			accessor("label", labelProperty, func(n *dom.Node, label string) { n.SetAttr("label", label) }, bind.Call.String),
			accessor("selected", forms.Selected, forms.SetSelected, bind.Call.Bool),
			accessor("text", forms.OptionText, (*dom.Node).SetTextContent, bind.Call.String),
			valueMember(bind.Call.String),
			getter("index", forms.OptionIndex),
		}
	}}, "option")
	bind.Define(bind.Interface{Name: "Option", FactoryFor: "HTMLOptionElement", Construct: newOption})
}

func newOption(c bind.Call) any {
	option := window.Of(c).Doc.CreateElement(dom.HTML, "option")
	if c.Has(0) {
		option.SetTextContent(c.String(0))
	}
	if c.Has(1) {
		option.SetAttr("value", c.String(1))
	}
	option.ToggleAttr("selected", c.Bool(2))
	forms.InitSelected(option, c.Bool(3))
	return option
}

// labelProperty differs from what a select shows only for an empty attribute.
func labelProperty(option *dom.Node) string {
	if label, present := option.LookupAttr("label"); present {
		return label
	}
	return forms.OptionText(option)
}
