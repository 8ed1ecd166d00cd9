package domapi

import (
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
)

func init() {
	bind.DefineFor[*dom.TokenList](bind.Interface{Name: "DOMTokenList", Members: tokenListMembers})
}

func tokenListMembers() []bind.Member {
	length := func(l *dom.TokenList) int { return len(l.Tokens()) }
	value := func(_ bind.Call, l *dom.TokenList) any { return l.Element.Attr(l.Attr) }
	return append(bind.ListIterable(),
		bind.Properties[*dom.TokenList]{
			Length: length,
			Item:   func(_ bind.Call, l *dom.TokenList, i int) any { return l.Tokens()[i] },
		}.Member(),
		bind.Getter("length", func(_ bind.Call, l *dom.TokenList) any { return length(l) }),
		bind.Accessor("value", value, func(c bind.Call, l *dom.TokenList) { l.Element.SetAttr(l.Attr, c.String(0)) }),
		bind.Method("toString", 0, value),
		bind.Method("item", 1, func(c bind.Call, l *dom.TokenList) any {
			if i := c.Uint(0); i < length(l) {
				return l.Tokens()[i]
			}
			return nil
		}),
		bind.Method("contains", 1, func(c bind.Call, l *dom.TokenList) any { return l.Contains(c.String(0)) }),
		bind.Void("add", 0, func(c bind.Call, l *dom.TokenList) { c.Check(l.Add(stringArgs(c)...)) }),
		bind.Void("remove", 0, func(c bind.Call, l *dom.TokenList) { c.Check(l.Remove(stringArgs(c)...)) }),
		bind.Method("toggle", 1, func(c bind.Call, l *dom.TokenList) any {
			token, present := c.String(0), c.Bool(1)
			if !c.Has(1) {
				present = !l.Contains(token)
			}
			c.Check(l.Set(token, present))
			return present
		}),
		bind.Method("replace", 2, func(c bind.Call, l *dom.TokenList) any {
			return orThrow(l.Replace(c.String(0), c.String(1)))
		}),
		bind.Method("supports", 1, func(c bind.Call, l *dom.TokenList) any {
			if l.Supported == nil {
				return bind.TypeError("DOMTokenList has no supported tokens.")
			}
			return slices.Contains(l.Supported, dom.Lower(c.String(0)))
		}),
	)
}
