package verb

import (
	"encoding/json"
	"testing"

	"github.com/hesod/hesod/internal/fuzzseed"
)

func FuzzMillis(f *testing.F) {
	for _, seed := range []string{"1500", `"1.5s"`, "2 min", "1e3"} {
		fuzzseed.Add(f, seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var fromText, fromJSON Millis
		_, _ = fromText.UnmarshalText([]byte(text)), json.Unmarshal([]byte(text), &fromJSON) // a refusal leaves 0
		if min(fromText, fromJSON) < 0 || max(fromText, fromJSON) > maxMillis {
			t.Errorf("%q gave %d and %d", text, fromText, fromJSON)
		}
	})
}
