package formapi

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/webapi/domapi"
)

// maxOptions is the longest that script can make a list by naming a length or an index, as in Chromium.
const maxOptions = 100_000

func init() {
	bind.Define(bind.Interface{Name: "HTMLOptionsCollection", Parent: "HTMLCollection", Members: func() []bind.Member {
		properties := domapi.CollectionProperties()
		properties.SetItem = func(c bind.Call, l *domapi.Collection, i int) { setOption(c, l.Root, i) }
		return append(optionListMembers(func(l *domapi.Collection) *dom.Node { return l.Root }),
			properties.Member(),
			bind.Void("remove", 1, func(c bind.Call, l *domapi.Collection) { removeOption(l.Root, c.Int(0)) }),
		)
	}})
}

// optionListMembers is what a select and its options collection share.
func optionListMembers[T any](selectOf func(T) *dom.Node) []bind.Member {
	return []bind.Member{
		bind.Accessor("length",
			func(_ bind.Call, self T) any { return len(forms.Options(selectOf(self))) },
			func(c bind.Call, self T) { setOptionCount(selectOf(self), c.Uint(0)) }),
		bind.Accessor("selectedIndex",
			func(_ bind.Call, self T) any { return forms.SelectedIndex(selectOf(self)) },
			func(c bind.Call, self T) { forms.SelectOnly(selectOf(self), optionAt(selectOf(self), c.Int(0))) }),
		bind.Void("add", 1, func(c bind.Call, self T) { addOption(c, selectOf(self)) }),
	}
}

func optionAt(sel *dom.Node, i int) *dom.Node {
	if options := forms.Options(sel); 0 <= i && i < len(options) {
		return options[i]
	}
	return nil
}

func removeOption(sel *dom.Node, i int) {
	if option := optionAt(sel, i); option != nil {
		option.Remove()
	}
}

func setOptionCount(sel *dom.Node, count int) {
	if count > maxOptions {
		return
	}
	options := forms.Options(sel)
	for _, option := range slices.Clone(options[min(count, len(options)):]) {
		option.Remove()
	}
	for range count - len(options) {
		sel.Append(sel.Doc.CreateElement(dom.HTML, "option"))
	}
}

func setOption(c bind.Call, sel *dom.Node, i int) {
	switch option, old := bind.NullableArg[*dom.Node](c, 0, "HTMLOptionElement"), optionAt(sel, i); {
	case option == nil:
		removeOption(sel, i)
	case option.Tag != atom.Option:
		c.Check(bind.TypeError("parameter 2 is not of type 'HTMLOptionElement'."))
	case old != nil:
		c.Check(old.Parent.ReplaceChild(option, old))
	case i < maxOptions:
		setOptionCount(sel, i)
		c.Check(sel.InsertBefore(option, nil))
	}
}

func addOption(c bind.Call, sel *dom.Node) {
	added := bind.Arg[*dom.Node](c, 0, "HTMLOptionElement")
	if added.Tag != atom.Option && added.Tag != atom.Optgroup {
		c.Check(bind.TypeError("The provided value is not of type '(HTMLOptGroupElement or HTMLOptionElement)'."))
	}
	before, isNode := bind.Unwrap[*dom.Node](c.Realm, c.Arg(1))
	if !isNode && !bind.IsNullish(c.Arg(1)) {
		before = optionAt(sel, c.Int(1))
	}
	parent := sel
	if before != sel && sel.Contains(before) {
		parent = before.Parent
	}
	c.Check(parent.InsertBefore(added, before))
}
