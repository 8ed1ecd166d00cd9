package style

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestAnEditCompilesFewRules(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, place := range map[string]func(n int) int{
		"first": func(int) int { return 0 }, "last": func(n int) int { return n },
		"before the last": func(n int) int { return max(0, n-1) },
		"middle":          func(n int) int { return n / 2 }, "anywhere": func(n int) int { return random.IntN(n + 1) },
	} {
		var rules Rules
		for i := range 1500 {
			if at := place(len(rules.texts)); i%5 == 4 && at < len(rules.texts) {
				rules.Replace(at, at+1)
			} else {
				rules.Replace(at, at, ".c"+strconv.Itoa(i)+"{}")
			}
			if i%7 == 0 {
				continue // two edits before a read
			}
			old, compiled := slices.Clone(rules.sheets), 0
			var joined []string
			for _, s := range rules.parsed() {
				texts := strings.Fields(s.source)
				if joined = append(joined, texts...); !slices.Contains(old, s) {
					compiled += len(texts)
				}
			}
			if !slices.Equal(joined, rules.texts) || i%7 != 1 && compiled > 4*rulesPerChunk || len(rules.sheets) > rulesPerChunk+3*len(joined)/rulesPerChunk {
				t.Fatalf("%s: edit %d compiled %d rules, and left %d of %d in %d chunks", name, i, compiled, len(joined), len(rules.texts), len(rules.sheets))
			}
		}
	}
}
