package rawjson

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"github.com/hesod/hesod/internal/fuzzseed"
)

// FuzzAgreesWithEncodingJSON takes each text apart both ways.
func FuzzAgreesWithEncodingJSON(f *testing.F) {
	for _, seed := range []string{
		`{}`, ` [ ] `, `[1,-2e3 ,true,null,"",[[]],{"a":"]"}]`, `["\\","\\\"","\"]"]`,
		"{ \"a\\u0041\" :\t{\"}\":[1]} ,\r\n\"\":0,\"\xff\":false}",
	} {
		fuzzseed.Add(f, []byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if !json.Valid(text) {
			return
		}
		var got, want any
		switch KindOf(text) {
		case Object:
			members := map[string]json.RawMessage{}
			for key, value := range Members(text) {
				members[string(key)] = value
			}
			got, want = &members, &map[string]json.RawMessage{}
		case Array:
			got, want = new(slices.AppendSeq([]json.RawMessage{}, Elements(text))), &[]json.RawMessage{}
		default:
			return
		}
		if err := json.Unmarshal(text, want); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %s, want %s, %v", got, want, err)
		}
	})
}

func TestGetTakesAnyValue(t *testing.T) {
	for object, want := range map[string]string{
		``: "", `null`: "", `"{\"a\":\"x\"}"`: "", `[{"a":"x"}]`: "", `{}`: "", `{"a":1}`: "", `{"b":{"a":"x"}}`: "", ` {"b":1, "a":"x\n"}`: "x\n",
	} {
		if got := GetText([]byte(object), "a"); got != want {
			t.Errorf("%s gave %q, want %q", object, got, want)
		}
	}
	if kind := KindOf(Get([]byte(`{}`), "a")); kind != Absent {
		t.Errorf("a missing member is %s", kind)
	}
}
