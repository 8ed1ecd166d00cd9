package formapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/reflected"
)

func init() {
	domapi.DefineElement(bind.Interface{Name: "HTMLOutputElement", Members: func() []bind.Member {
		return append(listedMembers(),
			reflected.TokenList("htmlFor", "for"),
			getter("type", forms.Type),
			labelsMember(),
			valueMember(bind.Call.String),
			accessor("defaultValue", forms.DefaultValue, forms.SetDefaultValue, bind.Call.String),
		)
	}}, "output")
}
