package forms

import (
	"unicode/utf16"

	"github.com/hesod/hesod/engine/dom"
)

// Selection is a range of a field's text, in UTF-16 code units as script counts.
type Selection struct {
	Start, End int
	Backward   bool
}

// Caret is the empty selection at an offset.
func Caret(offset int) Selection { return Selection{Start: offset, End: offset} }

// HasSelection reports whether script may read and set n's selection.
func HasSelection(n *dom.Node) bool { return Is(n, selectableTypes...) }

var selectableTypes = []string{"text", "search", "tel", "url", "password", "textarea"}

// SelectionOf is the selected range of a field.
func SelectionOf(n *dom.Node) Selection {
	return controls.Value(n).selection.within(dom.CountUnits(Text(n)))
}

// SetSelection selects as much of a range as the field has, and reports whether that changed anything.
func SetSelection(n *dom.Node, s Selection) bool {
	old, s := SelectionOf(n), s.within(dom.CountUnits(Text(n)))
	controls.Ensure(n).selection = s
	return s != old
}

func (s Selection) within(length int) Selection {
	s.End = max(0, min(s.End, length))
	s.Start = max(0, min(s.Start, s.End))
	return s
}

// Split cuts text into what is before, inside and after the selection.
func (s Selection) Split(text string) (before, inside, after string) {
	before = Truncate(text, s.Start)
	through := Truncate(text, s.End)
	return before, through[len(before):], text[len(through):]
}

// Truncate keeps the whole characters that fit in so many UTF-16 code units.
func Truncate(text string, units int) string {
	for i, r := range text {
		if units -= utf16.RuneLen(r); units < 0 {
			return text[:i]
		}
	}
	return text
}

// MaxLength is the most that a person may type into n, if there is a limit.
func MaxLength(n *dom.Node) (units int, limited bool) {
	units, limited = nonNegativeAttr(n, "maxlength")
	return units, limited && hasLengthLimits(n)
}
