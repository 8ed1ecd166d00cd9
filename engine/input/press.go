package input

import (
	"slices"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
)

// Press focuses el and presses a key, or a chord such as "Shift+Tab", by
// Playwright's names. It reports whether a listener canceled the last key.
func Press(el *dom.Node, chord string) (prevented bool, err error) {
	keys, err := parseChord(chord)
	if err != nil {
		return false, err
	}
	// Keys for something that cannot take focus go to what has it inside, if anything does.
	Focus(el)
	if !Focusable(el) && !el.FlatContains(el.Doc.Focused) {
		moveFocus(el.Doc, nil)
	}
	t := typist{fallback: el}
	for _, k := range keys {
		prevented = !t.down(k)
	}
	for _, k := range slices.Backward(keys) {
		t.up(k)
	}
	return prevented, nil
}

// typist holds the state of the keyboard through one chord.
type typist struct {
	modifiers
	// fallback gets the events while nothing has focus.
	fallback *dom.Node
	// spaced is the control that Space went down on; it is clicked on release.
	spaced *dom.Node
}

func (t *typist) target() *dom.Node {
	doc := t.fallback.Doc
	switch {
	case doc.Focused != nil:
		return doc.Focused
	case doc.Body() != nil && (!t.fallback.Connected() || Focusable(t.fallback)):
		return doc.Body()
	}
	return t.fallback
}

func (t *typist) fire(eventType string, k key) bool {
	fields := dom.Fields{
		"key": k.name, "code": k.code, "location": k.location, "keyCode": k.keyCode, "which": k.keyCode, "charCode": 0,
		"shiftKey": t.shift, "ctrlKey": t.control, "altKey": t.alt, "metaKey": t.meta,
	}
	if eventType == "keypress" {
		char := k.keyCode
		if r, _ := utf8.DecodeRuneInString(k.text()); k.text() != "" {
			char = int(r)
		}
		fields["keyCode"], fields["which"], fields["charCode"] = char, char, char
	}
	el := t.target()
	return dom.Dispatch(el, uiEvent(el, "KeyboardEvent", eventType, dom.UserInput, fields, nil))
}

// down presses a key and does what follows, and reports whether no listener canceled that.
func (t *typist) down(k key) bool {
	t.set(k, true)
	if !t.fire("keydown", k) {
		return false
	}
	if el := t.target(); k.name == "Enter" && el.IsLink() {
		clickWithoutPointer(el, true)
		return true
	}
	if t.shortcut() || k.text() == "" && k.name != "Enter" {
		t.command(t.target(), k.name)
		return true
	}
	if !t.fire("keypress", k) {
		return false
	}
	t.character(t.target(), k)
	return true
}

func (t *typist) up(k key) {
	t.set(k, false)
	if t.fire("keyup", k) && k.name == " " && t.spaced == t.target() {
		clickWithoutPointer(t.spaced, true)
	}
}

// character is the default action of a key that has a keypress.
func (t *typist) character(el *dom.Node, k key) {
	enter, pressable := k.name == "Enter", forms.IsButton(el) || IsSummary(el)
	switch field := editorOf(el); {
	case enter && pressable:
		clickWithoutPointer(el, true)
	case enter && el.Tag == atom.Input:
		if field == nil || fireInput(el, "beforeinput", dom.UserInput, "insertLineBreak", "") {
			submitImplicitly(el)
		}
	case k.name == " " && (pressable || forms.IsCheckable(el)):
		t.spaced = el
	case el.Tag == atom.Select && !enter:
		chooseByInitial(el, k.text())
	case field == nil:
	case enter && (t.shift || el.Tag == atom.Textarea):
		edit(field, "insertLineBreak", "\n")
	case enter:
		edit(field, "insertParagraph", "\n")
	default:
		edit(field, "insertText", k.text())
	}
}

// command is the default action of a key that types nothing.
func (t *typist) command(el *dom.Node, name string) {
	step := arrowStep(name)
	switch field := editorOf(el); {
	case t.alt:
	case name == "Tab" && !t.shortcut():
		tab(el, t.shift)
	case name == "Escape":
		closeTopmost(el.Doc)
	case el.Tag == atom.Select:
		chooseByKey(el, name)
	case step != 0 && forms.Is(el, "radio"):
		moveInRadioGroup(el, step)
	case (name == "ArrowUp" || name == "ArrowDown") && forms.Is(el, "number", "range"):
		stepField(el, -step)
	case step != 0 && forms.Is(el, "range"):
		stepField(el, step)
	case field != nil:
		editByKey(field, name, t.modifiers)
	}
}

// arrowStep is 1 for the arrows that go forward in a list, -1 for those that go back, else 0.
func arrowStep(name string) int {
	switch name {
	case "ArrowDown", "ArrowRight":
		return 1
	case "ArrowUp", "ArrowLeft":
		return -1
	}
	return 0
}

func moveInRadioGroup(radio *dom.Node, step int) {
	group := slices.DeleteFunc(slices.Clone(forms.RadioGroup(radio)), func(n *dom.Node) bool { return n != radio && !Focusable(n) })
	if next := group[(slices.Index(group, radio)+step+len(group))%len(group)]; next != radio {
		Focus(next)
		clickWithoutPointer(next, true)
	}
}

func stepField(el *dom.Node, count int) {
	if old := forms.Value(el); !forms.ReadOnly(el) && forms.Step(el, count) == nil && forms.Value(el) != old {
		forgetEdit(el)
		fireChanged(el)
	}
}
