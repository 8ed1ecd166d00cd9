package rpc

import (
	"encoding/json"
	"testing"

	"github.com/hesod/hesod/internal/fault"
)

func TestReplayShowsWhatWasRecorded(t *testing.T) {
	const recorded = `{"input_url":"first","url":"last","plat_hash":"ab","plan":[{"verb":"back"}],"steps":[{"index":0}],"cassette":{"records":[{},{}]}}`
	for plan, want := range map[bool]string{
		false: `{"source":"plat","start_url":"first","steps_count":1,"plat_hash":"ab","cassette_records":2,"steps":[{"index":0}]}`,
		true:  `[{"verb":"back"}]`,
	} {
		result, err := callWithParams(t, replayVerb(), map[string]any{"plat": recorded, "plan": plan})
		if got, _ := json.Marshal(result); string(got) != want {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
		if _, err := callWithParams(t, replayVerb(), map[string]any{"plat": `{"plat_hash":"ab"}`, "plan": plan}); !fault.From(err).BadInput {
			t.Errorf("a plat with no steps and no plan: got %v", err)
		}
	}
}
