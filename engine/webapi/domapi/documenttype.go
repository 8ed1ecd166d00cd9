package domapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
)

func init() {
	bind.Define(bind.Interface{Name: "DocumentType", Parent: "Node", Members: func() []bind.Member {
		return []bind.Member{
			getter("name", (*dom.Node).NodeName),
			getter("publicId", func(n *dom.Node) string { return n.Attr("publicId") }),
			getter("systemId", func(n *dom.Node) string { return n.Attr("systemId") }),
		}
	}})
}
