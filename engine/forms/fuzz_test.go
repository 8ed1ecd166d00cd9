package forms

import (
	"testing"

	"github.com/hesod/hesod/internal/fuzzseed"
)

// A date or a number that parses is written as one that means the same.
func FuzzDatesAndNumbers(f *testing.F) {
	for _, seed := range []string{"-1.5e3", "2024-02-29", "275760-09", "2020-W53", "23:59:59.999", "1969-12-31T00:00:01.5"} {
		fuzzseed.Add(f, seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, kind := range []string{"number", "date", "month", "week", "time", "datetime-local"} {
			s, _ := scaleOf(kind)
			if value, ok := s.parse(text); ok {
				if again, ok := s.parse(s.format(value)); !ok || again != value {
					t.Errorf("the %s %q was written as %q", kind, text, s.format(value))
				}
			}
		}
	})
}
