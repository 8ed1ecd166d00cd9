package formapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/domapi"
)

func init() {
	domapi.DefineElement(bind.Interface{Name: "HTMLDataListElement", Members: func() []bind.Member {
		return []bind.Member{
			domapi.ListGetter("options", "HTMLCollection", func(n *dom.Node) dom.List { return n.ElementsByTagNameNS(dom.HTML, "option") }),
		}
	}}, "datalist")
}
