package dom

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
)

// Data is UTF-8, which cannot hold half of a surrogate pair and has U+FFFD in its place.
// Script can split a pair and join it again, so such a node also keeps its exact code units.
var exactUnits Slot[[]uint16]

// Units is character data as script sees it, if that differs from Data; else nil.
func (n *Node) Units() []uint16 { return exactUnits.Value(n) }

func (n *Node) allUnits() []uint16 {
	if units := n.Units(); units != nil {
		return units
	}
	return utf16.Encode([]rune(n.Data))
}

// wholeAround reports whether Data alone is exact, and stays so if it is cut at both ends of a stretch.
func (n *Node) wholeAround(offset, count int) bool {
	before, rest := n.cut(offset)
	middle, _ := cutUnits(rest, textPlace{}, count)
	return n.Units() == nil && !strings.HasSuffix(before, "\uFFFD") && !strings.HasSuffix(middle, "\uFFFD")
}

// SubstringUnits is [Node.Substring] that keeps half of a pair.
func (n *Node) SubstringUnits(offset, count int) []uint16 {
	if n.wholeAround(offset, count) {
		return utf16.Encode([]rune(n.Substring(offset, count)))
	}
	units := n.allUnits()
	return units[min(offset, len(units)):min(offset+count, len(units))]
}

// ReplaceUnits is [Node.ReplaceData] that keeps half of a pair.
func (n *Node) ReplaceUnits(offset, count int, data []uint16) {
	if added := utf16.Decode(data); !slices.Contains(added, unicode.ReplacementChar) && n.wholeAround(offset, count) {
		n.ReplaceData(offset, count, string(added))
		return
	}
	old := n.allUnits()
	units := slices.Concat(old[:offset], data, old[min(offset+count, len(old)):])
	text := utf16.Decode(units)
	n.shiftDataBoundaries(offset, count, len(data))
	n.storeData(string(text))
	if !slices.Equal(utf16.Encode(text), units) {
		*exactUnits.Ensure(n) = units
	}
}
