package dom

import (
	"math"
	"strconv"
	"testing"

	"github.com/hesod/hesod/internal/fuzzseed"
)

func FuzzNumbers(f *testing.F) {
	for _, seed := range []string{" -12px", "+1.5e3x"} {
		fuzzseed.Add(f, seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		whole, _ := ParseInt(text)
		if exact, err := strconv.ParseInt(text, 10, 32); err == nil && int(exact) != whole {
			t.Errorf("%q gave %d", text, whole)
		}
		if number, ok := ParseFloat(text); ok && (math.IsNaN(number) || math.IsInf(number, 0)) {
			t.Errorf("%q gave %v", text, number)
		}
	})
}
