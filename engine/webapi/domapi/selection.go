package domapi

import (
	"cmp"
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/input"
	"github.com/hesod/hesod/engine/window"
)

func init() {
	bind.DefineFor[*dom.Selection](bind.Interface{Name: "Selection", Members: func() []bind.Member {
		return slices.Concat(selectionQueries(), selectionChanges())
	}})
	bind.Extend("Window", func() []bind.Member {
		return []bind.Member{bind.Method("getSelection", 0, func(_ bind.Call, w *window.Window) any { return w.Doc.Selection() })}
	})
	ofDocument := func() []bind.Member {
		return []bind.Member{bind.Method("getSelection", 0, func(_ bind.Call, n *dom.Node) any {
			if n.Doc.View == nil {
				return nil
			}
			return n.Doc.Selection()
		})}
	}
	bind.Extend("Document", ofDocument)
	bind.Extend("ShadowRoot", ofDocument)
}

func selectionQueries() []bind.Member {
	collapsed := func(s *dom.Selection) bool { return s.Anchor() == s.Focus() }
	return []bind.Member{
		getter("anchorNode", func(s *dom.Selection) *dom.Node { return s.Anchor().Node }),
		getter("anchorOffset", func(s *dom.Selection) int { return s.Anchor().Offset }),
		getter("focusNode", func(s *dom.Selection) *dom.Node { return s.Focus().Node }),
		getter("focusOffset", func(s *dom.Selection) int { return s.Focus().Offset }),
		getter("isCollapsed", collapsed),
		getter("rangeCount", rangeCount),
		getter("type", func(s *dom.Selection) string {
			switch {
			case s.Range == nil:
				return "None"
			case collapsed(s):
				return "Caret"
			}
			return "Range"
		}),
		getter("direction", func(s *dom.Selection) string {
			switch {
			case collapsed(s):
				return "none"
			case s.Backward:
				return "backward"
			}
			return "forward"
		}),
		bind.Method("getRangeAt", 1, func(c bind.Call, s *dom.Selection) any {
			if index := c.Uint(0); index >= rangeCount(s) {
				return dom.Throw("IndexSizeError", "%d is not a valid index.", index)
			}
			return s.Range
		}),
		bind.Method("containsNode", 1, func(c bind.Call, s *dom.Selection) any { return s.Contains(nodeArg(c, 0), c.Bool(1)) }),
		bind.Method("toString", 0, func(_ bind.Call, s *dom.Selection) any {
			if s.Range == nil {
				return ""
			}
			return s.Range.String()
		}),
	}
}

func rangeCount(s *dom.Selection) int {
	if s.Range == nil {
		return 0
	}
	return 1
}

func selectedRange(c bind.Call, s *dom.Selection) *dom.Range {
	if s.Range == nil {
		c.Check(dom.Throw("InvalidStateError", "There is no selection."))
	}
	return s.Range
}

// selectionChange is an operation that fires selectionchange if it moves either end.
func selectionChange(name string, required int, change func(bind.Call, *dom.Selection)) bind.Member {
	return bind.Void(name, required, func(c bind.Call, s *dom.Selection) {
		anchor, focus := s.Anchor(), s.Focus()
		change(c, s)
		if anchor != s.Anchor() || focus != s.Focus() {
			input.SelectionChanged(s.Doc.Root)
		}
	})
}

func selectionChanges() []bind.Member {
	empty := func(_ bind.Call, s *dom.Selection) { s.Range = nil }
	collapse := func(c bind.Call, s *dom.Selection) {
		if nullableNodeArg(c, 0) == nil {
			s.Range = nil
		} else {
			s.Collapse(pointArgs(c, 0))
		}
	}
	return []bind.Member{
		selectionChange("addRange", 1, func(c bind.Call, s *dom.Selection) {
			if r := rangeArg(c, 0); s.Range == nil && s.Doc.Root.DeepContains(r.Root()) {
				s.Range, s.Backward = r, false
			}
		}),
		selectionChange("removeRange", 1, func(c bind.Call, s *dom.Selection) {
			if rangeArg(c, 0) != s.Range {
				c.Check(dom.Throw("NotFoundError", "The given range is not in the selection."))
			}
			s.Range = nil
		}),
		selectionChange("removeAllRanges", 0, empty),
		selectionChange("empty", 0, empty),
		selectionChange("collapse", 1, collapse),
		selectionChange("setPosition", 1, collapse),
		selectionChange("collapseToStart", 0, func(c bind.Call, s *dom.Selection) { s.Collapse(selectedRange(c, s).Start()) }),
		selectionChange("collapseToEnd", 0, func(c bind.Call, s *dom.Selection) { s.Collapse(selectedRange(c, s).End()) }),
		selectionChange("extend", 1, func(c bind.Call, s *dom.Selection) {
			focus := pointArgs(c, 0)
			selectedRange(c, s)
			s.Select(s.Anchor(), focus)
		}),
		selectionChange("setBaseAndExtent", 4, func(c bind.Call, s *dom.Selection) {
			anchor, focus := uncheckedPointArgs(c, 0), uncheckedPointArgs(c, 2)
			c.Check(cmp.Or(anchor.Check(), focus.Check()))
			s.Select(anchor, focus)
		}),
		selectionChange("selectAllChildren", 1, func(c bind.Call, s *dom.Selection) {
			start := dom.Point{Node: nodeArg(c, 0)}
			c.Check(start.Check())
			s.Select(start, dom.Point{Node: start.Node, Offset: start.Node.ChildNodes().Len()})
		}),
		selectionChange("deleteFromDocument", 0, func(_ bind.Call, s *dom.Selection) {
			if s.Range != nil {
				s.Range.DeleteContents()
			}
		}),
	}
}
