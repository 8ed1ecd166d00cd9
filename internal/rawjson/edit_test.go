package rawjson

import (
	"encoding/json"
	"testing"
)

func TestEditsLeaveTheOriginalAlone(t *testing.T) {
	const text = `{"a":1,"b\"":{"a":[2]},"c":"}"}`
	// Spare capacity would let an append write into the original's memory.
	object := append(make([]byte, 0, 256), text...)
	for _, c := range []struct {
		got  json.RawMessage
		want string
	}{
		{With(object, "d", "x"), `{"a":1,"b\"":{"a":[2]},"c":"}","d":"x"}`},
		{With(object, "\n", json.RawMessage(`1.50`)), `{"a":1,"b\"":{"a":[2]},"c":"}","\n":1.50}`},
		{With([]byte(`{}`), "a", nil), `{"a":null}`},
		{Filter(object, func(key string) bool { return key != "a" }), `{"b\"":{"a":[2]},"c":"}"}`},
		{Filter(object, func(string) bool { return false }), `{}`},
		{Get(object, `b"`), `{"a":[2]}`},
		{Get(object, "a"), `1`},
		{Get(object, "d"), ``},
		{object, text},
	} {
		if string(c.got) != c.want {
			t.Errorf("got %s, want %s", c.got, c.want)
		}
	}
}
