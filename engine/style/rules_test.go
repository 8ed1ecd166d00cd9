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
			if at := place(rules.Len()); i%5 == 4 && at < rules.Len() {
				rules.Replace(at, at+1)
			} else {
				rules.Replace(at, at, Rule{Text: ".c" + strconv.Itoa(i) + "{}"})
			}
			if i%7 == 0 {
				continue // two edits before a read
			}
			old, compiled := slices.Clone(rules.chunks.items.Items()), 0
			var joined []string
			for _, s := range rules.parsed() {
				texts := strings.Fields(s.source)
				if joined = append(joined, texts...); !slices.Contains(old, s) {
					compiled += len(texts)
				}
			}
			if strings.Join(joined, "") != rules.String() || i%7 != 1 && compiled > 4*rulesPerChunk || len(rules.parsed()) > rulesPerChunk+3*len(joined)/rulesPerChunk {
				t.Fatalf("%s: edit %d compiled %d rules, and left %d of %d in %d chunks", name, i, compiled, len(joined), rules.Len(), len(rules.parsed()))
			}
		}
	}
}

func TestAnEditInsideAGroupCompilesFewRules(t *testing.T) {
	var rules, inner Rules
	for i := range 1000 {
		old := slices.Clone(rules.parsed())
		inner.Replace(i, i, Rule{Text: "p{}"})
		rules.Replace(0, rules.Len(), Rule{"@media all", &inner})
		compiled, all := 0, 0
		for _, s := range rules.parsed() {
			count := strings.Count(s.source, "p{}")
			if all += count; !slices.Contains(old, s) {
				compiled += count
			}
		}
		if all != i+1 || compiled > 2*rulesPerChunk {
			t.Fatalf("edit %d compiled %d rules, and left %d", i, compiled, all)
		}
	}
}
