package plat

import (
	"encoding/json"
	"testing"

	"github.com/hesod/hesod/internal/fuzzseed"
)

func FuzzPlan(f *testing.F) {
	for _, seed := range []string{`[{"verb":"open","url":"http://a.test/"},{"verb":"click","ref":"@e1"}]`, `{"plan":[{"verb":"read"}]}`} {
		fuzzseed.Add(f, seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		plan, err := ParsePlan([]byte(text))
		if err != nil {
			return
		}
		written, _ := json.Marshal(plan)
		if again, err := ParsePlan(written); err != nil || len(again) != len(plan) {
			t.Errorf("%q was written as %s: %v", text, written, err)
		}
	})
}
