package hesodtest

import (
	"encoding/json"
	"testing"
)

func TestPatterns(t *testing.T) {
	var value any
	check(t, json.Unmarshal([]byte(`{"url": "http://a/b.c", "list": [1, {"x": null}], "ok": true}`), &value))
	for pattern, count := range map[string]int{
		`{"url": "*/b.c", "list": [1, {}], "other": "(absent)"}`: 0,
		`{"list": [1, {"x": null}], "ok": true}`:                 0,
		`{"url": "*/b", "ok": false, "list": [1]}`:               3,
		`{"url": "http://a/.*", "ok": "*", "list": {}}`:          3,
		`{"other": null, "another": "*", "url": "(absent)"}`:     3,
		`{"list": [2, {"x": "(absent)"}]}`:                       2,
	} {
		var want any
		check(t, json.Unmarshal([]byte(pattern), &want))
		if found := differences("", value, want); len(found) != count {
			t.Errorf("%s: got %v, want %d differences", pattern, found, count)
		}
	}
}
