package style

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

func TestAnEditCompilesFewRules(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, place := range map[string]func(n int) int{
		"first": func(int) int { return 0 }, "last": func(n int) int { return n },
		"middle": func(n int) int { return n / 2 }, "anywhere": func(n int) int { return random.IntN(n + 1) },
	} {
		var rules, joined []string
		var chunks []chunk
		for i := range 1500 {
			if at := place(len(rules)); i%5 == 4 && at < len(rules) {
				rules = slices.Delete(rules, at, at+1)
			} else {
				rules = slices.Insert(rules, at, ".c"+strconv.Itoa(i)+"{}")
			}
			old, compiled := slices.Clone(chunks), 0
			chunks, joined = rechunk(chunks, rules), joined[:0]
			for _, c := range chunks {
				joined = append(joined, c.rules...)
				if !slices.ContainsFunc(old, func(o chunk) bool { return o.sheet == c.sheet }) {
					compiled += len(c.rules)
				}
			}
			if !slices.Equal(joined, rules) || compiled > 3*rulesPerChunk || len(chunks) > 2+3*len(rules)/rulesPerChunk {
				t.Fatalf("%s: edit %d compiled %d rules, and left %d of %d in %d chunks", name, i, compiled, len(joined), len(rules), len(chunks))
			}
		}
	}
}
