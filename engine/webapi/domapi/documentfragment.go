package domapi

import "github.com/hesod/hesod/engine/bind"

func init() {
	bind.Define(bind.Interface{
		Name: "DocumentFragment", Parent: "Node",
		Construct: func(c bind.Call) any { return documentOf(c.Realm).CreateFragment() },
		Members:   func() []bind.Member { return []bind.Member{getElementByID()} },
	})
}
