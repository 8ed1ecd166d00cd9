package transform

import (
	"strings"
	"testing"

	"github.com/hesod/hesod/internal/fuzzseed"
)

// Whatever parses can be multiplied out.
func FuzzParse(f *testing.F) {
	fuzzseed.Add(f, "translate(10px, 2px) rotate(45deg) matrix(1, 0, 0, 1, 2, 3) scale(2)")
	fuzzseed.Add(f, "rotate(30 5,5)skewX(1e1) , translate(4)")
	f.Fuzz(func(t *testing.T, text string) {
		css, _ := ParseCSS(text)
		for _, function := range append(css, ParseSVG(text)...) {
			if function.Name == "" || function.Name != strings.ToLower(function.Name) {
				t.Errorf("%q has a function named %q", text, function.Name)
			}
			Product([]Function{function})
		}
	})
}
