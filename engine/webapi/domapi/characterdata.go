package domapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/webidl"
)

func init() {
	construct := func(kind dom.NodeType) func(bind.Call) any {
		return func(c bind.Call) any { return newData(c, documentOf(c.Realm), kind, webidl.OptionalString(c, 0, "")) }
	}
	bind.Define(bind.Interface{Name: "CharacterData", Parent: "Node", Members: characterDataMembers})
	bind.Define(bind.Interface{Name: "Text", Parent: "CharacterData", Construct: construct(dom.TextNode), Members: func() []bind.Member {
		return []bind.Member{
			bind.Method("splitText", 1, func(c bind.Call, n *dom.Node) any {
				offset := c.Uint(0)
				c.Check(n.CheckOffset(offset))
				return n.SplitText(offset)
			}),
			getter("wholeText", (*dom.Node).WholeText),
			assignedSlot(),
		}
	}})
	bind.Define(bind.Interface{Name: "CDATASection", Parent: "Text"})
	bind.Define(bind.Interface{Name: "Comment", Parent: "CharacterData", Construct: construct(dom.CommentNode)})
	bind.Define(bind.Interface{Name: "ProcessingInstruction", Parent: "CharacterData", Members: func() []bind.Member {
		return []bind.Member{getter("target", (*dom.Node).NodeName)}
	}})
}

func characterDataMembers() []bind.Member {
	replace := func(c bind.Call, n *dom.Node, offset, count int, data []uint16) {
		c.Check(n.CheckOffset(offset))
		n.ReplaceUnits(offset, count, data)
	}
	return []bind.Member{
		bind.Accessor("data",
			func(c bind.Call, n *dom.Node) any { return textOf(c, n) },
			func(c bind.Call, n *dom.Node) { assignText(c, n, webidl.NullIsEmpty) }),
		getter("length", (*dom.Node).Length),
		bind.Method("substringData", 2, func(c bind.Call, n *dom.Node) any {
			offset, count := c.Uint(0), c.Uint(1)
			return orThrow(goja.StringFromUTF16(n.SubstringUnits(offset, count)), n.CheckOffset(offset))
		}),
		bind.Void("appendData", 1, func(c bind.Call, n *dom.Node) {
			if text := c.String(0); n.Units() == nil && !mayHaveLostUnits(text) {
				n.AppendData(text)
			} else {
				n.ReplaceUnits(n.Length(), 0, unitsOf(c.Arg(0), text))
			}
		}),
		bind.Void("insertData", 2, func(c bind.Call, n *dom.Node) { replace(c, n, c.Uint(0), 0, unitsOf(c.Arg(1), c.String(1))) }),
		bind.Void("deleteData", 2, func(c bind.Call, n *dom.Node) { replace(c, n, c.Uint(0), c.Uint(1), nil) }),
		bind.Void("replaceData", 3, func(c bind.Call, n *dom.Node) { replace(c, n, c.Uint(0), c.Uint(1), unitsOf(c.Arg(2), c.String(2))) }),
	}
}

// newData makes character data from text that argument 0 was converted to.
func newData(c bind.Call, doc *dom.Document, kind dom.NodeType, text string) *dom.Node {
	n := doc.CreateData(kind, "", text)
	if mayHaveLostUnits(text) {
		setText(c, n, text)
	}
	return n
}
