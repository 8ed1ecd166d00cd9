package engine

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestANewLineIsOneThatTheOtherTextHasRunOutOf(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	random := func() (text string) {
		for range r.IntN(9) {
			text += []string{"a", "b", "\n", "a\n", "a\n"}[r.IntN(5)]
		}
		return text
	}
	for range 5000 {
		start := random()
		text, other := start+random(), start+random()
		want, unmatched := []string{}, strings.Split(other, "\n")
		for line := range strings.SplitSeq(text, "\n") {
			if i := slices.Index(unmatched, line); i >= 0 {
				unmatched = slices.Delete(unmatched, i, i+1)
			} else if line != "" {
				want = append(want, line)
			}
		}
		if got := linesOnlyIn(text, other); !slices.Equal(got, want) {
			t.Fatalf("%q has %q that %q lacks, want %q", text, got, other, want)
		}
	}
}
