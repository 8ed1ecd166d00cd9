package builtin

import (
	"strings"
	"testing"

	"github.com/hesod/hesod/internal/fuzzseed"
)

func FuzzLowerClassSets(f *testing.F) {
	for _, seed := range []string{`a\[b`, `[\p{L}--[a-z]]`, `[^\q{a|bc}&&\u{61}]`, `[[`, `[\`, `\p{`} {
		fuzzseed.Add(f, seed)
	}
	f.Fuzz(func(t *testing.T, pattern string) {
		lowered, ok := lowerClassSets(pattern)
		if ok && !strings.Contains(pattern, "[") && lowered != pattern {
			t.Errorf("a pattern without classes became %q", lowered)
		}
		if len(lowered) > 16*len(pattern) {
			t.Errorf("grew to %d bytes", len(lowered))
		}
	})
}
