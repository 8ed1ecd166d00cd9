package dom

import (
	"cmp"

	"golang.org/x/text/unicode/bidi"
)

// TextDirection is "ltr" or "rtl": that of the first letter that has one.
func TextDirection(text string) string { return cmp.Or(firstDirection(text), "ltr") }

// ContentDirection is the [TextDirection] of the text below n.
func (n *Node) ContentDirection() (direction string) {
	for d := n; d != nil && direction == ""; d = d.Next(n) {
		if d.IsText() {
			direction = firstDirection(d.Data)
		}
	}
	return cmp.Or(direction, "ltr")
}

func firstDirection(text string) string {
	for _, r := range text {
		switch properties, _ := bidi.LookupRune(r); properties.Class() {
		case bidi.L:
			return "ltr"
		case bidi.R, bidi.AL:
			return "rtl"
		}
	}
	return ""
}
