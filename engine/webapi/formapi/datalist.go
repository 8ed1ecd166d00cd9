package formapi

import (
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/domapi"
)

func init() {
	domapi.DefineElement(bind.Interface{Name: "HTMLDataListElement", Members: func() []bind.Member {
		return []bind.Member{
			domapi.CollectionGetter("options", "HTMLCollection", func(list *dom.Node) []*dom.Node {
				return list.ElementsWhere(func(n *dom.Node) bool { return n.Tag == atom.Option })
			}),
		}
	}}, "datalist")
}
