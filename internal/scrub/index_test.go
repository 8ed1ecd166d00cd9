package scrub

import (
	"slices"
	"strings"
	"testing"
)

func TestAScanFindsAPatternOfAnyLengthAtAnyPlace(t *testing.T) {
	const letters = "Qw3rTy7uIo9pAs5dFg1hJk"
	for length := tailSize; length <= len(letters); length++ {
		var x index
		x.add(letters[:length], pattern{})
		for before := range 2 * stride {
			for after := range stride + 1 {
				var starts []int
				text := strings.Repeat(".", before) + letters[:length] + letters[:length] + strings.Repeat(".", after)
				x.scan([]byte(text), func(start, _ int, _ pattern) { starts = append(starts, start) })
				if !slices.Equal(starts, []int{before, before + length}) {
					t.Fatalf("in %q it was found at %v", text, starts)
				}
			}
		}
	}
}

func TestEachIntroducerIsFoundAtAnyPlace(t *testing.T) {
	for at := range 20 {
		for c := range 256 {
			text := []byte(strings.Repeat("$", 20))
			text[at] = byte(c)
			want := len(text)
			if strings.IndexByte(`%&\`, byte(c)) >= 0 {
				want = at
			}
			if got := nextIntroducer(text, 0); got != want {
				t.Fatalf("in %q: got %d", text, got)
			}
		}
	}
}
