package input

import (
	"slices"
	"strings"
	"testing"

	"github.com/hesod/hesod/internal/fuzzseed"
)

func FuzzChord(f *testing.F) {
	for _, seed := range []string{"Control+Shift+a", "Shift++", "ArrowDown", "é"} {
		fuzzseed.Add(f, seed)
	}
	f.Fuzz(func(t *testing.T, chord string) {
		keys, err := parseChord(chord)
		unnamed := slices.ContainsFunc(keys, func(k key) bool { return k.name == "" })
		if err == nil && (len(keys) == 0 || len(keys) > strings.Count(chord, "+")+1 || unnamed) {
			t.Errorf("%q gave %+v", chord, keys)
		}
	})
}
