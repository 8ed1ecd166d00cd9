package input

import (
	"strings"
	"unicode"
	"unicode/utf8"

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
		el = host
		if eventType == "beforeinput" {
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
	editAfter(field, unit+direction, "", func() { selectToErase(field, arrow, byWord) })
}

func selectToErase(field editor, arrow string, byWord bool) {
	if field.collapsed() {
		field.move(arrow, byWord, true)
	}
}

// destination is the byte offset that a key moves a caret to. Nothing wraps, so only a newline ends a line.
func destination(text string, caret int, keyName string, byWord bool) int {
	lineStart := func(at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }
	lineEnd := func(at int) int { return at + strings.IndexByte(text[at:]+"\n", '\n') }
	sameColumn := func(start int) int {
		return start + len(forms.Truncate(text[start:lineEnd(start)], dom.CountUnits(text[lineStart(caret):caret])))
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
