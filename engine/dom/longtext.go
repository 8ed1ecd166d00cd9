package dom

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// LongText is the size, in bytes, from which it pays to remember anything about a text.
const LongText = 1024

// Joiner lengthens one text again and again, in time that depends only on what is added. The zero value is ready.
type Joiner struct{ last strings.Builder }

// Join gives text + more.
func (j *Joiner) Join(text, more string) string {
	// If text is the last result, this compares two pointers.
	if j.last.String() != text {
		j.last.Reset()
		j.last.Grow(len(text) + len(more))
		j.last.WriteString(text)
	}
	j.last.WriteString(more)
	return j.last.String()
}

// textPlace is a place between two characters, as Go counts it and as script does.
type textPlace struct{ bytes, units int }

// seek moves to the last place in s that is not past so many code units.
func (p *textPlace) seek(s string, units int) {
	at := *p
	if units < at.units/2 {
		at = textPlace{}
	}
	for at.units > units {
		r, size := utf8.DecodeLastRuneInString(s[:at.bytes])
		at = textPlace{at.bytes - size, at.units - utf16.RuneLen(r)}
	}
	for i, r := range s[at.bytes:] {
		if at.units+utf16.RuneLen(r) > units {
			*p = textPlace{at.bytes + i, at.units}
			return
		}
		at.units += utf16.RuneLen(r)
	}
	*p = textPlace{len(s), at.units}
}

// longText spares a node that is edited or read bit by bit from going over all its data each time.
type longText struct {
	joiner Joiner
	// counted is how far the data has been counted, and cut where it was last cut short of that.
	cut, counted textPlace
}

var longTexts Slot[longText]

// change keeps what still holds once old has become data.
func (t *longText) change(old, data string) {
	if t.joiner.last.String() != data {
		t.joiner.last.Reset()
	}
	if !strings.HasPrefix(data, old[:t.cut.bytes]) {
		t.cut = textPlace{}
	}
	if !strings.HasPrefix(data, old[:t.counted.bytes]) {
		t.counted = t.cut
	}
}

// Joined gives n's data with more at its end. Storing that in n keeps the next call cheap.
func (n *Node) Joined(more string) string {
	if len(n.Data) < LongText {
		return n.Data + more
	}
	return longTexts.Ensure(n).joiner.Join(n.Data, more)
}

// cut is cutUnits of n's data.
func (n *Node) cut(units int) (before, after string) {
	if units < LongText || units >= len(n.Data) {
		return cutUnits(n.Data, textPlace{}, units)
	}
	t := longTexts.Ensure(n)
	at := &t.cut
	if units >= t.counted.units {
		at = &t.counted
	} else if units > (t.cut.units+t.counted.units)/2 {
		t.cut = t.counted
	}
	at.seek(n.Data, units)
	return cutUnits(n.Data, *at, units)
}

func (n *Node) dataLength() int {
	if len(n.Data) < LongText {
		return CountUnits(n.Data)
	}
	t := longTexts.Ensure(n)
	t.counted.seek(n.Data, len(n.Data))
	return t.counted.units
}
