package input

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
)

// uncommitted holds the value that a field had before typing that no change event has told of yet.
var uncommitted dom.Slot[*string]

func forgetEdit(el *dom.Node) { *uncommitted.Ensure(el) = nil }

// commit fires change if typing has changed a field.
func commit(el *dom.Node) {
	if before := uncommitted.Value(el); before != nil {
		forgetEdit(el)
		if *before != forms.Value(el) {
			dom.Fire(el, "change", dom.Bubbles)
		}
	}
}

// textField is an input that takes text, or a textarea.
type textField struct{ el *dom.Node }

func (f textField) element() *dom.Node { return f.el }

func (f textField) selectAll() { selectAll(f.el) }

func selectAll(el *dom.Node) {
	setSelection(el, forms.Selection{End: dom.CountUnits(forms.Text(el))})
}

func setSelection(el *dom.Node, s forms.Selection) {
	if forms.SetSelection(el, s) {
		SelectionChanged(el)
	}
}

func (f textField) collapsed() bool {
	s := forms.SelectionOf(f.el)
	return s.Start == s.End
}

func (f textField) replaceSelection(text string) (inserted string, changed bool) {
	before, selected, after := forms.SelectionOf(f.el).Split(forms.Text(f.el))
	text = f.accept(text)
	if most, limited := forms.MaxLength(f.el); limited {
		text = forms.Truncate(text, most-dom.CountUnits(before)-dom.CountUnits(after))
	}
	if text == "" && selected == "" {
		return "", false
	}
	if held := uncommitted.Ensure(f.el); *held == nil {
		*held = new(forms.Value(f.el))
	}
	forms.SetText(f.el, before+text+after, dom.CountUnits(before+text))
	SelectionChanged(f.el)
	return text, true
}

// accept gives what the field takes of some text.
func (f textField) accept(text string) string {
	switch {
	case f.el.Tag == atom.Textarea:
		return forms.Sanitize(f.el, text)
	case forms.Is(f.el, "number") && strings.Trim(text, "0123456789+-.eE") != "":
		return ""
	}
	return strings.NewReplacer("\r\n", " ", "\r", " ", "\n", " ").Replace(strings.TrimRight(text, "\r\n"))
}

func (f textField) move(keyName string, byWord, extend bool) {
	s, text := forms.SelectionOf(f.el), forms.Text(f.el)
	anchor, caret := s.Start, s.End
	if s.Backward {
		anchor, caret = caret, anchor
	}
	switch collapses := !extend && !byWord && s.Start != s.End; {
	case collapses && keyName == "ArrowLeft":
		caret = s.Start
	case collapses && keyName == "ArrowRight":
		caret = s.End
	default:
		caret = dom.CountUnits(text[:destination(text, len(forms.Truncate(text, caret)), keyName, byWord)])
	}
	if !extend {
		anchor = caret
	}
	setSelection(f.el, forms.Selection{Start: min(anchor, caret), End: max(anchor, caret), Backward: caret < anchor})
}
