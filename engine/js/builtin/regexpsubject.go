package builtin

import (
	"math/bits"
	"slices"
	"strings"
	"unicode/utf16"
	"weak"

	"github.com/dlclark/regexp2/v2"
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
)

// subject is an input of regular expressions.
type subject struct {
	native.Decoded
	units native.Units
	// gaps has, for each sticky pattern that missed, how far it is to its next match.
	gaps map[*regexp2.Regexp]gap
}

// subjects are the latest inputs, without the flag u and with it. There is one for each power
// of two, so only an input that took as long to decode can push another out.
type subjects [2][bits.UintSize]*subject

// subjectCache holds subjects until the next collection, which costs more than decoding them again.
type subjectCache struct{ kept weak.Pointer[subjects] }

// of decodes a text for a pattern. The subject may be of a longer text, which ends with this one.
func (c *subjectCache) of(text goja.String, pattern native.Pattern) (*subject, native.Decoded) {
	all := c.kept.Value()
	if all == nil {
		all = new(subjects)
		c.kept = weak.Make(all)
	}
	units, length := native.UnitsOf(text), text.Length()
	asLong := all[0][bits.Len(uint(length)):]
	if pattern.Unicode {
		asLong = all[1][bits.Len(uint(length)):]
	}
	for _, s := range asLong {
		if s != nil && s.units.SharesEnd(units) {
			return s, s.end(length)
		}
	}
	decoded, known := pattern.Recall(text)
	if !known {
		// goja copies a slice that is not ASCII. Comparing it is still quicker than decoding it.
		if i := slices.IndexFunc(asLong, func(s *subject) bool { return s != nil && s.endsWith(units) }); i >= 0 {
			decoded = asLong[i].end(length)
		} else {
			decoded = decode(units, pattern.Unicode)
		}
	}
	asLong[0] = &subject{Decoded: decoded, units: units}
	return asLong[0], decoded
}

func (s *subject) hasPairs() bool { return s.Offsets != nil && s.Offsets[len(s.Runes)] > len(s.Runes) }

func (s *subject) endsWith(end native.Units) bool {
	return s.units.Wide == end.Wide && !s.hasPairs() && strings.HasSuffix(s.units.Bytes, end.Bytes)
}

// end gives so many of the last code units: all of them, if there are pairs.
func (s *subject) end(length int) native.Decoded {
	switch {
	case s.hasPairs():
		return s.Decoded
	case s.Offsets == nil:
		return native.Decoded{Runes: s.Runes[len(s.Runes)-length:]}
	}
	return native.Decoded{Runes: s.Runes[len(s.Runes)-length:], Offsets: s.Offsets[:length+1]}
}

func decode(text native.Units, unicode bool) native.Decoded {
	units := text.Runes()
	if !unicode {
		return native.Decoded{Runes: units}
	}
	runes, offsets := units[:0], make([]int, 0, len(units)+1)
	for i := 0; i < len(units); i++ {
		r := units[i]
		offsets = append(offsets, i)
		if i+1 < len(units) {
			if pair := utf16.DecodeRune(r, units[i+1]); pair > 0xFFFF {
				r = pair
				i++
			}
		}
		runes = append(runes, r)
	}
	return native.Decoded{Runes: runes, Offsets: append(offsets, len(units))}
}

// runeAt gives the index of the rune that holds a code unit.
func runeAt(d native.Decoded, offset int) int {
	if d.Offsets == nil {
		return offset
	}
	index, begins := slices.BinarySearch(d.Offsets, offset)
	if !begins {
		return index - 1
	}
	return index
}

// offsetOf is the inverse of runeAt.
func offsetOf(d native.Decoded, index int) int {
	if d.Offsets == nil {
		return index
	}
	return d.Offsets[index]
}
