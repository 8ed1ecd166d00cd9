package window

import (
	"strings"
	"testing"

	"github.com/hesod/hesod/internal/fuzzseed"
)

func FuzzRefresh(f *testing.F) {
	for _, seed := range []string{`5; url='/next'`, `0.5,URL = "a b`, "99999999999 x"} {
		fuzzseed.Add(f, seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		if seconds, address, _ := parseRefresh(content); seconds < 0 || seconds*1000 < seconds || !strings.Contains(content, address) {
			t.Errorf("%q gave %d and %q", content, seconds, address)
		}
	})
}
