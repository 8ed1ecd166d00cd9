package input

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
)

// editor is something that a person types in: a text field or editable content.
type editor interface {
	element() *dom.Node
	selectAll()
	// replaceSelection puts text in the place of what is selected, and gives
	// what went in and whether anything changed.
	replaceSelection(text string) (inserted string, changed bool)
	// move takes the caret, or with extend one end of the selection, where a key sends it.
	move(keyName string, byWord, extend bool)
	collapsed() bool
}

// editorOf is nil if el takes no text.
func editorOf(el *dom.Node) editor {
	switch {
	case forms.IsTextField(el):
		return textField{el}
	case forms.Type(el) == "" && editingHost(el) != nil:
		return editable{el}
	}
	return nil
}

// edit replaces the selection, between beforeinput and input.
func edit(field editor, inputType, text string) { editAfter(field, inputType, text, func() {}) }

// editAfter is edit with a step that runs only if the page allows the edit.
func editAfter(field editor, inputType, text string, prepare func()) {
	el := field.element()
	if forms.ReadOnly(el) || forms.Disabled(el) || !fireInput(el, "beforeinput", dom.UserInput, inputType, text) {
		return
	}
	prepare()
	if inserted, changed := field.replaceSelection(text); changed {
		fireInput(el, "input", dom.Bubbles|dom.Composed, inputType, inserted)
	}
}

func fireInput(el *dom.Node, eventType string, flags dom.Flags, inputType, text string) bool {
	fields := dom.Fields{"inputType": inputType}
	if inputType == "insertText" {
		fields["data"] = text
	}
	if host := editingHost(el); host != nil && !forms.IsTextField(el) {
		if el = host; eventType == "beforeinput" {
			fields["targetRanges"] = editable{host}.targetRanges(inputType)
		}
	}
	return dom.Dispatch(el, dom.NewEvent("InputEvent", eventType, flags, fields))
}

func editByKey(field editor, name string, held modifiers) {
	byWord := held.control || held.meta
	switch name {
	case "a", "A":
		field.selectAll()
	case "Backspace":
		erase(field, "ArrowLeft", "Backward", byWord)
	case "Delete":
		erase(field, "ArrowRight", "Forward", byWord)
	case "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End":
		field.move(name, byWord, held.shift)
	}
}

// erase deletes the selection or, without one, what an arrow would pass over.
func erase(field editor, arrow, direction string, byWord bool) {
	unit := "deleteContent"
	if byWord {
		unit = "deleteWord"
	}
	editAfter(field, unit+direction, "", func() {
		if field.collapsed() {
			field.move(arrow, byWord, true)
		}
	})
}

// uncommitted holds the value that a field had before typing that no change event has told of yet.
var uncommitted dom.Slot[*string]

func forgetEdit(el *dom.Node) { *uncommitted.Ensure(el) = nil }

// commit fires change if typing has changed a field.
func commit(el *dom.Node) {
	if held := uncommitted.Get(el); held != nil && *held != nil {
		before := **held
		if forgetEdit(el); before != forms.Value(el) {
			dom.Fire(el, "change", dom.Bubbles)
		}
	}
}

// textField is an input that takes text, or a textarea.
type textField struct{ el *dom.Node }

func (f textField) element() *dom.Node { return f.el }

func (f textField) selectAll() { selectAll(f.el) }

func selectAll(el *dom.Node) {
	setSelection(el, forms.Selection{End: forms.Length(forms.Text(el))})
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
		text = forms.Truncate(text, most-forms.Length(before)-forms.Length(after))
	}
	if text == "" && selected == "" {
		return "", false
	}
	if held := uncommitted.Ensure(f.el); *held == nil {
		*held = new(forms.Value(f.el))
	}
	forms.SetText(f.el, before+text+after, forms.Length(before+text))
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
		caret = forms.Length(text[:destination(text, len(forms.Truncate(text, caret)), keyName, byWord)])
	}
	if !extend {
		anchor = caret
	}
	setSelection(f.el, forms.Selection{Start: min(anchor, caret), End: max(anchor, caret), Backward: caret < anchor})
}

// destination is the byte offset that a key moves a caret to. Nothing wraps, so only a newline ends a line.
func destination(text string, caret int, keyName string, byWord bool) int {
	lineStart := func(at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }
	lineEnd := func(at int) int { return at + strings.IndexByte(text[at:]+"\n", '\n') }
	sameColumn := func(start int) int {
		return start + len(forms.Truncate(text[start:lineEnd(start)], forms.Length(text[lineStart(caret):caret])))
	}
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	between := func(r rune) bool { return !inWord(r) }
	switch {
	case keyName == "ArrowLeft" && byWord:
		return len(strings.TrimRightFunc(strings.TrimRightFunc(text[:caret], between), inWord))
	case keyName == "ArrowRight" && byWord:
		return len(text) - len(strings.TrimLeftFunc(strings.TrimLeftFunc(text[caret:], between), inWord))
	case keyName == "ArrowLeft":
		_, size := utf8.DecodeLastRuneInString(text[:caret])
		return caret - size
	case keyName == "ArrowRight":
		_, size := utf8.DecodeRuneInString(text[caret:])
		return caret + size
	case keyName == "Home" && !byWord:
		return lineStart(caret)
	case keyName == "End" && !byWord:
		return lineEnd(caret)
	case keyName == "ArrowUp" && lineStart(caret) > 0:
		return sameColumn(lineStart(lineStart(caret) - 1))
	case keyName == "ArrowDown" && lineEnd(caret) < len(text):
		return sameColumn(lineEnd(caret) + 1)
	case keyName == "Home" || keyName == "ArrowUp":
		return 0
	}
	return len(text)
}
