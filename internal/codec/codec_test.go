package codec

import (
	"reflect"
	"testing"
)

func TestZeroBehindAPointerAndRawBytesSurvive(t *testing.T) {
	type value struct {
		Text   *string `json:"text,omitempty"`
		Number *int    `json:"number,omitempty"`
		Absent *int    `json:"absent,omitempty"`
		Raw    map[string]string
	}
	want := value{Text: new(""), Number: new(0), Raw: map[string]string{"\xff": "caf\xe9"}}
	var got value
	if err := Decode(Append([]byte("xx"), want)[2:], &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}
