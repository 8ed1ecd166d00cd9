package formapi

import (
	"cmp"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/input"
)

func init() {
	for _, name := range []string{"HTMLElement", "SVGElement", "MathMLElement"} {
		bind.Extend(name, func() []bind.Member {
			return []bind.Member{action("focus", input.Focus), action("blur", input.Blur)}
		})
	}
	bind.Extend("HTMLElement", func() []bind.Member {
		return []bind.Member{
			action("click", input.SyntheticClick),
			bind.Accessor("popover", popoverKind, func(c bind.Call, n *dom.Node) {
				if bind.IsNullish(c.Arg(0)) {
					n.RemoveAttr("popover")
				} else {
					n.SetAttr("popover", c.String(0))
				}
			}),
			bind.Void("showPopover", 0, func(c bind.Call, n *dom.Node) { c.Check(input.SetPopover(n, true)) }),
			bind.Void("hidePopover", 0, func(c bind.Call, n *dom.Node) { c.Check(input.SetPopover(n, false)) }),
			bind.Method("togglePopover", 0, togglePopover),
		}
	})
}

func popoverKind(_ bind.Call, n *dom.Node) any {
	kind, present := n.LookupAttr("popover")
	switch kind = dom.Lower(kind); {
	case !present:
		return nil
	case kind == "" || kind == "auto" || kind == "hint":
		return cmp.Or(kind, "auto")
	}
	return "manual"
}

func togglePopover(c bind.Call, n *dom.Node) any {
	force := c.Arg(0)
	if _, isOptions := force.(*goja.Object); isOptions {
		force = c.Option(0, "force")
	}
	open := !input.PopoverOpen(n)
	if !bind.IsNullish(force) {
		open = force.ToBoolean()
	}
	c.Check(input.SetPopover(n, open))
	return input.PopoverOpen(n)
}
