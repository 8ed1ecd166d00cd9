package domapi

import (
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/webidl"
)

// abstractRange is a *dom.Range or a *dom.StaticRange.
type abstractRange interface{ Bounds() dom.StaticRange }

func init() {
	bind.Define(bind.Interface{Name: "AbstractRange", Members: func() []bind.Member {
		return []bind.Member{
			getter("startContainer", func(r abstractRange) *dom.Node { return r.Bounds().Start.Node }),
			getter("startOffset", func(r abstractRange) int { return r.Bounds().Start.Offset }),
			getter("endContainer", func(r abstractRange) *dom.Node { return r.Bounds().End.Node }),
			getter("endOffset", func(r abstractRange) int { return r.Bounds().End.Offset }),
			getter("collapsed", func(r abstractRange) bool { return r.Bounds().Collapsed() }),
		}
	}})
	bind.DefineFor[*dom.StaticRange](bind.Interface{Name: "StaticRange", Parent: "AbstractRange", Construct: func(c bind.Call) any {
		end, start := staticPoint(c, "end"), staticPoint(c, "start")
		return &dom.StaticRange{Start: start, End: end}
	}})
	bind.DefineFor[*dom.Range](bind.Interface{
		Name: "Range", Parent: "AbstractRange",
		Construct: func(c bind.Call) any { return emptyRange(documentOf(c.Realm)) },
		Members:   func() []bind.Member { return slices.Concat(rangeMoves(), rangeQueries(), rangeEdits()) },
	})
}

func staticPoint(c bind.Call, which string) dom.Point {
	node, offset := c.Option(0, which+"Container"), c.Option(0, which+"Offset")
	if node == nil || offset == nil {
		c.Check(bind.TypeError("The " + which + " of the range is required."))
	}
	p := dom.Point{Node: nodeArg(c.With(node), 0), Offset: c.With(offset).Uint(0)}
	if p.Node.Type == dom.DoctypeNode || p.Node.Type == dom.AttributeNode {
		c.Check(dom.Throw("InvalidNodeTypeError", "A static range cannot be in a doctype or an attribute."))
	}
	return p
}

func emptyRange(doc *dom.Document) *dom.Range {
	return dom.NewRange(dom.Point{Node: doc.Root}, dom.Point{Node: doc.Root})
}

// uncheckedPointArgs is the node and offset that start at argument i.
func uncheckedPointArgs(c bind.Call, i int) dom.Point {
	return dom.Point{Node: nodeArg(c, i), Offset: c.Uint(i + 1)}
}

func pointArgs(c bind.Call, i int) dom.Point {
	p := uncheckedPointArgs(c, i)
	c.Check(p.Check())
	return p
}

func rangeArg(c bind.Call, i int) *dom.Range { return bind.Arg[*dom.Range](c, i, "Range") }

func rangeMoves() []bind.Member {
	beside := func(name string, set func(*dom.Range, dom.Point), side func(*dom.Node) dom.Point) bind.Member {
		return bind.Void(name, 1, func(c bind.Call, r *dom.Range) {
			n := nodeArg(c, 0)
			c.Check(n.CheckParent())
			set(r, side(n))
		})
	}
	return []bind.Member{
		bind.Void("setStart", 2, func(c bind.Call, r *dom.Range) { r.SetStart(pointArgs(c, 0)) }),
		bind.Void("setEnd", 2, func(c bind.Call, r *dom.Range) { r.SetEnd(pointArgs(c, 0)) }),
		beside("setStartBefore", (*dom.Range).SetStart, (*dom.Node).Before),
		beside("setStartAfter", (*dom.Range).SetStart, (*dom.Node).After),
		beside("setEndBefore", (*dom.Range).SetEnd, (*dom.Node).Before),
		beside("setEndAfter", (*dom.Range).SetEnd, (*dom.Node).After),
		bind.Void("collapse", 0, func(c bind.Call, r *dom.Range) {
			if c.Bool(0) {
				r.SetEnd(r.Start())
			} else {
				r.SetStart(r.End())
			}
		}),
		bind.Void("selectNode", 1, func(c bind.Call, r *dom.Range) { c.Check(r.SelectNode(nodeArg(c, 0))) }),
		bind.Void("selectNodeContents", 1, func(c bind.Call, r *dom.Range) {
			start := dom.Point{Node: nodeArg(c, 0)}
			c.Check(start.Check())
			r.Select(start, dom.Point{Node: start.Node, Offset: start.Node.Length()})
		}),
		// The standard keeps detach only so that old pages do not throw.
		bind.Void("detach", 0, func(bind.Call, *dom.Range) {}),
	}
}

func differentTrees() error {
	return dom.Throw("WrongDocumentError", "The two are not in the same tree.")
}

func rangeQueries() []bind.Member {
	return append(webidl.Constants(0, "", "START_TO_START START_TO_END END_TO_END END_TO_START"),
		getter("commonAncestorContainer", func(r *dom.Range) *dom.Node { return r.Bounds().CommonAncestor() }),
		bind.Method("compareBoundaryPoints", 2, func(c bind.Call, r *dom.Range) any {
			how, other := uint16(c.Uint(0)), rangeArg(c, 1)
			pairs := [][2]dom.Point{{r.Start(), other.Start()}, {r.End(), other.Start()}, {r.End(), other.End()}, {r.Start(), other.End()}}
			switch {
			case int(how) >= len(pairs):
				return dom.Throw("NotSupportedError", "The comparison method provided is not known.")
			case r.Root() != other.Root():
				return differentTrees()
			}
			return pairs[how][0].Compare(pairs[how][1])
		}),
		bind.Method("comparePoint", 2, func(c bind.Call, r *dom.Range) any {
			p := uncheckedPointArgs(c, 0)
			if p.Node.Root() != r.Root() {
				return differentTrees()
			}
			return orThrow(r.Locate(p), p.Check())
		}),
		bind.Method("isPointInRange", 2, func(c bind.Call, r *dom.Range) any {
			p := uncheckedPointArgs(c, 0)
			if p.Node.Root() != r.Root() {
				return false
			}
			return orThrow(r.Locate(p) == 0, p.Check())
		}),
		bind.Method("intersectsNode", 1, func(c bind.Call, r *dom.Range) any { return r.Intersects(nodeArg(c, 0)) }),
		bind.Method("cloneRange", 0, func(_ bind.Call, r *dom.Range) any { return dom.NewRange(r.Start(), r.End()) }),
		bind.Method("toString", 0, func(_ bind.Call, r *dom.Range) any { return r.String() }),
	)
}

func rangeEdits() []bind.Member {
	contents := func(name string, take func(*dom.Range) (*dom.Node, error)) bind.Member {
		return bind.Method(name, 0, func(c bind.Call, r *dom.Range) any {
			fragment, err := take(r)
			c.Check(err)
			return upgradeTree(fragment)
		})
	}
	return []bind.Member{
		contents("cloneContents", (*dom.Range).CloneContents),
		contents("extractContents", (*dom.Range).ExtractContents),
		bind.Void("deleteContents", 0, func(_ bind.Call, r *dom.Range) { r.DeleteContents() }),
		bind.Void("insertNode", 1, func(c bind.Call, r *dom.Range) { c.Check(r.InsertNode(nodeArg(c, 0))) }),
		bind.Void("surroundContents", 1, func(c bind.Call, r *dom.Range) { c.Check(r.SurroundContents(nodeArg(c, 0))) }),
		bind.Method("createContextualFragment", 1, createContextualFragment),
	}
}
