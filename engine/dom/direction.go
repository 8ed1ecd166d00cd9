package dom

import "golang.org/x/text/unicode/bidi"

// TextDirection is "ltr" or "rtl": that of the first letter that has one.
func TextDirection(text string) string {
	for _, r := range text {
		switch properties, _ := bidi.LookupRune(r); properties.Class() {
		case bidi.L:
			return "ltr"
		case bidi.R, bidi.AL:
			return "rtl"
		}
	}
	return "ltr"
}
