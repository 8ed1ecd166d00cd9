package domapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
)

func init() {
	construct := func(kind dom.NodeType) func(bind.Call) any {
		return func(c bind.Call) any { return DocumentOf(c.Realm).CreateData(kind, "", optionalStringArg(c, 0)) }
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
	replace := func(c bind.Call, n *dom.Node, offset, count int, data string) {
		c.Check(n.CheckOffset(offset))
		n.ReplaceData(offset, count, data)
	}
	return []bind.Member{
		bind.Accessor("data",
			func(_ bind.Call, n *dom.Node) any { return n.Data },
			func(c bind.Call, n *dom.Node) { n.SetData(nullIsEmptyArg(c, 0)) }),
		getter("length", (*dom.Node).Length),
		bind.Method("substringData", 2, func(c bind.Call, n *dom.Node) any {
			offset, count := c.Uint(0), c.Uint(1)
			return orThrow(n.Substring(offset, count), n.CheckOffset(offset))
		}),
		bind.Void("appendData", 1, func(c bind.Call, n *dom.Node) { n.AppendData(c.String(0)) }),
		bind.Void("insertData", 2, func(c bind.Call, n *dom.Node) { replace(c, n, c.Uint(0), 0, c.String(1)) }),
		bind.Void("deleteData", 2, func(c bind.Call, n *dom.Node) { replace(c, n, c.Uint(0), c.Uint(1), "") }),
		bind.Void("replaceData", 3, func(c bind.Call, n *dom.Node) { replace(c, n, c.Uint(0), c.Uint(1), c.String(2)) }),
	}
}
