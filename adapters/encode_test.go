package adapters

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func TestAHugeEventSpillsAndReadsBack(t *testing.T) {
	// Each shift puts another byte of a character where the text is cut.
	for shift := range 4 {
		text := strings.Repeat("x", shift) + strings.Repeat("🍵\u2028\"", longestHeld/5)
		raw, _ := json.Marshal(object{"text": text})
		e := &Event{
			Kind: ToolResult, Engine: "codex", Sequence: 7, Timestamp: "now", Role: "user", Content: text, ToolName: "sh", ToolInput: text,
			ToolOutput: &text, Error: "no", UsageDelta: object{"input_tokens": json.Number("9007199254740993")}, ContinuationID: "t",
			Raw: raw, Metadata: object{"list": []any{"a", true}}, ToolCallID: "c", Fragment: true,
		}
		var spilled []byte
		rest := e.SpillJSON([]byte("before"), func(start []byte) { spilled = append(spilled, start...) })
		whole := e.AppendJSON(nil)
		if len(rest) > longestHeld || !bytes.Equal(append(spilled, rest...), append([]byte("before"), whole...)) {
			t.Errorf("shift %d: %d bytes spilled and %d held are not the event", shift, len(spilled), len(rest))
		}
		if read, err := ParseEvent(string(whole)); err != nil || !reflect.DeepEqual(read, e) {
			t.Errorf("shift %d: the event read back differs: %v", shift, err)
		}
	}
}

func TestAnEventOfTheDeepestLineReadsBack(t *testing.T) {
	raw := strings.Repeat(`{"a":`, deepest) + "1" + strings.Repeat("}", deepest)
	if parse(raw) == nil {
		t.Fatal("the line is too deep")
	}
	if e, err := ParseEvent(string((&Event{Raw: json.RawMessage(raw)}).AppendJSON(nil))); err != nil || string(e.Raw) != raw {
		t.Errorf("got %v", err)
	}
}
