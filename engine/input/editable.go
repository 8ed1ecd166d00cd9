package input

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/style"
)

// editingHost is the outermost element of the editable content that n is in, or nil.
func editingHost(n *dom.Node) (host *dom.Node) {
	for ; n != nil; n = n.Parent {
		switch {
		case n.NS != dom.HTML:
		case n.StartsEditing():
			host = n
		case n.ContentEditable() == "false":
			return host
		}
	}
	return host
}

// editable is an element of editable content, whose caret is the document's selection.
type editable struct{ el *dom.Node }

func (e editable) element() *dom.Node { return e.el }

func (e editable) choose(anchor, focus dom.Point) {
	e.el.Doc.Selection().Select(anchor, focus)
	SelectionChanged(e.el.Doc.Root)
}

func (e editable) selectAll() { e.choose(dom.Point{Node: e.el}, endOf(e.el)) }

func endOf(n *dom.Node) dom.Point { return dom.Point{Node: n, Offset: n.Length()} }

func (e editable) caretToEnd() {
	end := endOf(e.el)
	if runs, _ := runsOf(e.el); len(runs) > 0 {
		end = runs[len(runs)-1].point(math.MaxInt)
	}
	e.choose(end, end)
}

// selection is the document's, which is first put at the element's end if it is elsewhere. It is nil if that cannot be done.
func (e editable) selection() *dom.Selection {
	s := e.el.Doc.Selection()
	inside := func() bool { return s.Range != nil && e.el.Contains(s.Range.Bounds().CommonAncestor()) }
	if !inside() {
		e.caretToEnd()
	}
	if !inside() {
		return nil
	}
	return s
}

func (e editable) collapsed() bool {
	s := e.selection()
	return s == nil || s.Range.Bounds().Collapsed()
}

// run is a text node or a line break, and where it starts in the text of its editable element.
type run struct {
	node  *dom.Node
	start int
}

// point is the place in the run for an offset in that text.
func (r run) point(offset int) dom.Point {
	switch {
	case r.node.IsText():
		return dom.Point{Node: r.node, Offset: dom.CountUnits(r.node.Data[:min(offset-r.start, len(r.node.Data))])}
	case offset == r.start || r.node.Parent.FirstChild == r.node.Parent.LastChild: // a lone break only holds its line open
		return r.node.Before()
	}
	return r.node.After()
}

// runsOf gives an element's content as one text, in which a line ends at a break or a block.
func runsOf(el *dom.Node) (runs []run, text string) {
	var all strings.Builder
	for n := range el.Descendants() {
		if n.Tag != atom.Br && (!n.IsText() || n.Data == "") {
			continue
		}
		if last := len(runs) - 1; last >= 0 && runs[last].node.IsText() && blockOf(runs[last].node) != blockOf(n) {
			all.WriteByte('\n')
		}
		runs = append(runs, run{n, all.Len()})
		all.WriteString(cmp.Or(n.Data, "\n"))
	}
	return runs, all.String()
}

func blockOf(n *dom.Node) *dom.Node {
	return closest(n, func(at *dom.Node) bool { return at.IsElement() && style.Of(at.Doc).Box(at).Display != "inline" })
}

// reach is the place that a key leads to from another.
func (e editable) reach(from dom.Point, keyName string, byWord bool) dom.Point {
	runs, text := runsOf(e.el)
	if len(runs) == 0 {
		return from
	}
	caret := 0
	for _, r := range runs {
		if r.node == from.Node {
			caret = r.start + len(forms.Truncate(r.node.Data, from.Offset))
		} else if r.node.After().Compare(from) <= 0 {
			caret = r.start + max(1, len(r.node.Data))
		}
	}
	caret = destination(text, caret, keyName, byWord)
	after, _ := slices.BinarySearchFunc(runs, caret+1, func(r run, offset int) int { return r.start - offset })
	return runs[after-1].point(caret)
}

func (e editable) move(keyName string, byWord, extend bool) {
	s := e.selection()
	if s == nil {
		return
	}
	var focus dom.Point
	switch collapses := !extend && !byWord && !e.collapsed(); {
	case collapses && keyName == "ArrowLeft":
		focus = s.Range.Start()
	case collapses && keyName == "ArrowRight":
		focus = s.Range.End()
	default:
		focus = e.reach(s.Focus(), keyName, byWord)
	}
	if extend {
		e.choose(s.Anchor(), focus)
	} else {
		e.choose(focus, focus)
	}
}

// targetRanges is what an edit of that type would replace.
func (e editable) targetRanges(inputType string) []*dom.StaticRange {
	s := e.selection()
	if s == nil {
		return nil
	}
	target, byWord := s.Range.Bounds(), strings.HasPrefix(inputType, "deleteWord")
	switch {
	case !target.Collapsed():
	case strings.HasSuffix(inputType, "Backward"):
		target.Start = e.reach(target.Start, "ArrowLeft", byWord)
	case strings.HasSuffix(inputType, "Forward"):
		target.End = e.reach(target.End, "ArrowRight", byWord)
	}
	return []*dom.StaticRange{&target}
}

func (e editable) replaceSelection(text string) (inserted string, changed bool) {
	return text, e.replaceWith(e.el.Doc.CreateLines(strings.ReplaceAll(text, "\r\n", "\n")))
}

// replaceWith puts a fragment in the place of the selection, and reports whether that changed anything.
func (e editable) replaceWith(content *dom.Node) bool {
	s := e.selection()
	if s == nil || s.Range.Bounds().Collapsed() && content.FirstChild == nil {
		return false
	}
	r := s.Range
	deleteAndJoin(r)
	at, first, last := r.Start(), content.FirstChild, content.LastChild
	if only := at.Node.FirstChild; first != nil && only.Is(atom.Br) && only.NextSibling == nil && at.Offset == 0 {
		only.Remove()
	}
	switch {
	case first == nil:
	case first == last && first.IsText() && at.Node.IsText():
		// Editors that watch for mutations expect typing to change the text that is there.
		at.Node.ReplaceData(at.Offset, 0, first.Data)
		at.Offset += first.Length()
	case r.InsertNode(content) != nil || last.Parent == nil:
		return true
	case last.IsText():
		at = endOf(last)
	default:
		at = last.After()
	}
	e.choose(at, at)
	return true
}

// deleteAndJoin empties a range, and joins the blocks that it started and ended in.
func deleteAndJoin(r *dom.Range) {
	start, end := r.Start(), r.End()
	first, last := blockOf(start.Node), blockOf(end.Node)
	r.DeleteContents()
	if first != nil && last != nil && !first.DeepContains(last) && !last.DeepContains(first) {
		for _, child := range last.Children() {
			_ = first.InsertBefore(child, nil) // fails only if a custom element has rearranged the blocks
		}
		last.Remove()
	}
	if start.Check() == nil {
		r.Select(start, start)
	}
}
