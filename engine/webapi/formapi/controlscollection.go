package formapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/webapi/domapi"
)

func init() {
	bind.Define(bind.Interface{Name: "HTMLFormControlsCollection", Parent: "HTMLCollection", Members: func() []bind.Member {
		properties := domapi.CollectionProperties()
		properties.Named = func(c bind.Call, l *domapi.Collection, name string) (any, bool) { return namedControl(c, l.Root, name) }
		return []bind.Member{
			properties.Member(),
			bind.Method("namedItem", 1, func(c bind.Call, l *domapi.Collection) any {
				found, _ := namedControl(c, l.Root, c.String(0))
				return found
			}),
		}
	}})
}

// namedControl gives a form's control of that id or name, or a list if there are several.
func namedControl(c bind.Call, form *dom.Node, name string) (any, bool) {
	return oneOrList(c, form, "named "+name, func() []*dom.Node { return forms.Named(form, name) })
}

func oneOrList(c bind.Call, form *dom.Node, key string, find cachedList) (any, bool) {
	switch named := find(); len(named) {
	case 0:
		return nil, false
	case 1:
		return named[0], true
	}
	return c.Kept(form, key, func() any { return &domapi.Collection{Interface: "RadioNodeList", List: find} }), true
}
