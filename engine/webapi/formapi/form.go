package formapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/input"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/reflected"
)

func init() {
	domapi.DefineElement(bind.Interface{Name: "HTMLFormElement", Members: func() []bind.Member {
		return append(validationMethods(),
			reflected.String("acceptCharset", "accept-charset"),
			actionMember("action"),
			reflected.Enum("autocomplete", reflected.Keywords{Values: "on off", Missing: "on", Invalid: "on"}),
			enctypeMember("enctype"),
			enctypeMember("encoding"),
			reflected.Enum("method", reflected.Keywords{Values: methods, Missing: "get", Invalid: "get"}),
			reflected.String("name"),
			reflected.Bool("noValidate"),
			reflected.String("target"),
			reflected.String("rel"),
			reflected.TokenList("relList", "rel", "noopener", "noreferrer", "opener"),
			bind.Getter("elements", func(c bind.Call, form *dom.Node) any {
				return cachedCollection(c, "HTMLFormControlsCollection", form, forms.Elements)
			}),
			getter("length", formLength),
			action("submit", input.SubmitDirectly),
			action("reset", forms.Reset),
			bind.Void("requestSubmit", 0, func(c bind.Call, form *dom.Node) {
				submitter := bind.NullableArg[*dom.Node](c, 0, "HTMLElement")
				if submitter != nil && !forms.IsSubmitButton(submitter) {
					c.Check(bind.TypeError("The specified element is not a submit button."))
				} else if submitter != nil {
					c.Check(forms.CheckSubmitter(form, submitter))
				}
				input.RequestSubmit(form, submitter)
			}),
			bind.Properties[*dom.Node]{
				Length:     formLength,
				Item:       func(_ bind.Call, form *dom.Node, i int) any { return forms.Elements(form)[i] },
				Names:      func(form *dom.Node) []string { return domapi.StaticNodeList(forms.Elements(form)).Names() },
				Named:      namedInForm,
				NamedFirst: true,
			}.Member(),
			bind.ArrayLike(),
		)
	}}, "form")
}

func formLength(form *dom.Node) int { return len(forms.Elements(form)) }

func enctypeMember(property string) bind.Member {
	return reflected.Enum(property, reflected.Keywords{Values: enctypes, Missing: forms.URLEncoded, Invalid: forms.URLEncoded}, "enctype")
}

func namedInForm(c bind.Call, form *dom.Node, name string) (any, bool) {
	return oneOrList(c, form, "property "+name, func() []*dom.Node { return forms.Property(form, name) })
}
