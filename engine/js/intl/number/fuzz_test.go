package number

import (
	"strings"
	"testing"

	"github.com/hesod/hesod/internal/fuzzseed"
)

func FuzzParseKeepsOnlySignificantDigits(f *testing.F) {
	fuzzseed.Add(f, "-00120.0340e+12")
	fuzzseed.Add(f, "Infinity")
	f.Fuzz(func(t *testing.T, text string) {
		if d, ok := Parse(text); ok && (strings.Trim(d.digits, "0") != d.digits || strings.Trim(d.digits, "0123456789") != "") {
			t.Errorf("%q has the digits %q", text, d.digits)
		}
	})
}
