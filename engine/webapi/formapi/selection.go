package formapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/input"
)

// selectionMembers are those of the selection in a text control.
func selectionMembers() []bind.Member {
	return []bind.Member{
		selectionMember("selectionStart", func(s forms.Selection) any { return s.Start }, func(c bind.Call, s *forms.Selection) {
			s.Start = c.Uint(0)
			s.End = max(s.End, s.Start)
		}),
		selectionMember("selectionEnd", func(s forms.Selection) any { return s.End }, func(c bind.Call, s *forms.Selection) { s.End = c.Uint(0) }),
		selectionMember("selectionDirection", directionName, func(c bind.Call, s *forms.Selection) { s.Backward = c.String(0) == "backward" }),
		action("select", func(n *dom.Node) {
			if forms.IsTextField(n) {
				setSelection(n, forms.Selection{End: dom.CountUnits(forms.Text(n))})
				input.Focus(n)
			}
		}),
		bind.Void("setSelectionRange", 2, func(c bind.Call, n *dom.Node) {
			needSelection(c, n)
			setSelection(n, forms.Selection{Start: c.Uint(0), End: c.Uint(1), Backward: c.String(2) == "backward"})
		}),
		bind.Void("setRangeText", 1, setRangeText),
	}
}

func selectionMember(name string, get func(forms.Selection) any, set func(bind.Call, *forms.Selection)) bind.Member {
	return bind.Accessor(name, func(_ bind.Call, n *dom.Node) any {
		if !forms.HasSelection(n) {
			return nil
		}
		return get(forms.SelectionOf(n))
	}, func(c bind.Call, n *dom.Node) {
		needSelection(c, n)
		s := forms.SelectionOf(n)
		set(c, &s)
		setSelection(n, s)
	})
}

func directionName(s forms.Selection) any {
	if s.Backward {
		return "backward"
	}
	return "forward"
}

func needSelection(c bind.Call, n *dom.Node) {
	if !forms.HasSelection(n) {
		c.Check(dom.Throw("InvalidStateError", "The input element's type ('%s') does not support selection.", forms.Type(n)))
	}
}

func setSelection(n *dom.Node, s forms.Selection) {
	if forms.SetSelection(n, s) {
		input.Queue(n, func() { dom.Fire(n, "select", dom.Bubbles) })
		input.SelectionChanged(n)
	}
}

func setRangeText(c bind.Call, n *dom.Node) {
	needSelection(c, n)
	replacement, mode, old := c.String(0), c.StringOr(3, "preserve"), forms.SelectionOf(n)
	replaced := old
	if len(c.Args) > 1 {
		replaced = forms.Selection{Start: c.Uint(1), End: c.Uint(2)}
	}
	if len(c.Args) == 2 || !dom.HasToken("select start end preserve", mode) {
		c.Check(bind.TypeError("setRangeText takes a replacement, then a start and an end, then a SelectionMode."))
	} else if replaced.Start > replaced.End {
		c.Check(dom.Throw("IndexSizeError", "The provided start value (%d) is larger than the provided end value (%d).", replaced.Start, replaced.End))
	}
	before, removed, after := replaced.Split(forms.Value(n))
	forms.SetValue(n, before+replacement+after)
	start, end := dom.CountUnits(before), dom.CountUnits(before+replacement)
	// preserved moves an offset with the text after it; one inside the replaced range goes to an edge.
	preserved := func(offset, edge int) int {
		if oldEnd := start + dom.CountUnits(removed); offset > oldEnd {
			return offset + end - oldEnd
		} else if offset > start {
			return edge
		}
		return offset
	}
	switch mode {
	case "start":
		end = start
	case "end":
		start = end
	case "preserve":
		start, end = preserved(old.Start, start), preserved(old.End, end)
	}
	setSelection(n, forms.Selection{Start: start, End: end})
}
