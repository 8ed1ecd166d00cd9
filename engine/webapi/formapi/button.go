package formapi

import (
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/reflected"
)

func init() {
	domapi.DefineElement(bind.Interface{Name: "HTMLButtonElement", Members: func() []bind.Member {
		return slices.Concat(listedMembers(), buttonMembers(), []bind.Member{
			reflected.String("value"),
			reflected.String("command"),
			reflected.Element("commandForElement", "commandfor"),
		})
	}}, "button")
}
