package elementapi

import (
	"cmp"
	"strconv"

	"github.com/dop251/goja"
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/input"
	"github.com/hesod/hesod/engine/text"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/reflected"
	"github.com/hesod/hesod/engine/webapi/webidl"
)

func init() {
	for _, name := range []string{"HTMLElement", "SVGElement", "MathMLElement"} {
		bind.Extend(name, func() []bind.Member {
			return append(mirrors("nonce autofocus:bool", domapi.GlobalEventHandlers()...),
				webidl.Same("dataset", func(_ bind.Call, n *dom.Node) any { return &dataset{element: n} }),
				bind.Accessor("tabIndex", tabIndex, func(c bind.Call, n *dom.Node) { n.SetAttr("tabindex", strconv.Itoa(c.Int(0))) }),
			)
		})
	}
	bind.Extend("HTMLElement", htmlElementMembers)
}

func htmlElementMembers() []bind.Member {
	innerText := func(_ bind.Call, n *dom.Node) any { return text.Inner(n) }
	return mirrors("title lang accessKey inert:bool",
		keywords("dir", "ltr rtl auto", ""),
		keywords("inputMode", "none text tel url email numeric decimal search", ""),
		keywords("enterKeyHint", "enter done go next previous search send", ""),
		reflected.Enum("autocapitalize", reflected.Keywords{Values: "none off on sentences words characters", Invalid: "sentences"}),
		bind.Accessor("hidden", hidden, setHidden),
		bind.Accessor("innerText", innerText, func(c bind.Call, n *dom.Node) { n.ReplaceAll(linesOf(c, n.Doc)) }),
		bind.Accessor("outerText", innerText, setOuterText),
		bind.Accessor("contentEditable", func(_ bind.Call, n *dom.Node) any { return n.ContentEditable() }, setContentEditable),
		bind.Getter("isContentEditable", func(_ bind.Call, n *dom.Node) any { return n.Editable() }),
		inheritedSwitch("translate", "yes", "no"),
		inheritedSwitch("spellcheck", "true", "false"),
		bind.Accessor("draggable", func(_ bind.Call, n *dom.Node) any {
			state := dom.Lower(n.Attr("draggable"))
			return state == "true" || state != "false" && (n.Tag == atom.Img || n.Tag == atom.A && n.HasAttr("href"))
		}, func(c bind.Call, n *dom.Node) { n.SetAttr("draggable", strconv.FormatBool(c.Bool(0))) }),
	)
}

func tabIndex(_ bind.Call, n *dom.Node) any {
	if index, ok := dom.ParseInt(n.Attr("tabindex")); ok && index == int(int32(index)) {
		return index
	}
	if dom.HasToken("a area button frame iframe input object select textarea", n.Name) || input.IsSummary(n) || n.StartsEditing() {
		return 0
	}
	return -1
}

func hidden(_ bind.Call, n *dom.Node) any {
	if dom.Lower(n.Attr("hidden")) == "until-found" {
		return "until-found"
	}
	return n.HasAttr("hidden")
}

func setHidden(c bind.Call, n *dom.Node) {
	switch {
	case goja.IsString(c.Arg(0)) && dom.Lower(c.String(0)) == "until-found":
		n.SetAttr("hidden", "until-found")
	case c.Bool(0):
		n.SetAttr("hidden", "")
	default:
		n.RemoveAttr("hidden")
	}
}

func setContentEditable(c bind.Call, n *dom.Node) {
	switch state := dom.Lower(c.String(0)); state {
	case "inherit":
		n.RemoveAttr("contenteditable")
	case "true", "false", "plaintext-only":
		n.SetAttr("contenteditable", state)
	default:
		c.Check(dom.Throw("SyntaxError", "'%s' is not one of 'true', 'false', 'plaintext-only' or 'inherit'.", state))
	}
}

// inheritedSwitch is a boolean that the nearest element with the attribute decides, and that is on without one.
func inheritedSwitch(name, on, off string) bind.Member {
	return bind.Accessor(name, func(_ bind.Call, n *dom.Node) any {
		for ; n != nil; n = n.Parent {
			value, present := n.LookupAttr(name)
			if value = cmp.Or(dom.Lower(value), on); present && (value == on || value == off) {
				return value == on
			}
		}
		return true
	}, func(c bind.Call, n *dom.Node) {
		if c.Bool(0) {
			n.SetAttr(name, on)
		} else {
			n.SetAttr(name, off)
		}
	})
}
