package formapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/reflected"
)

func init() {
	domapi.DefineElement(bind.Interface{Name: "HTMLDetailsElement", Members: func() []bind.Member {
		return []bind.Member{
			reflected.String("name"),
			reflected.Bool("open"),
		}
	}}, "details")
}
