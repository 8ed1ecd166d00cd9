package adapters

import (
	"encoding/json"
	"errors"
	"strings"
)

// ParseEvent reads what [Event.AppendJSON] wrote. The numbers in its maps are [json.Number], so that counts stay exact.
func ParseEvent(text string) (*Event, error) {
	// The engine's line, or a part of it, lies up to two levels down.
	s := scanner{nodes: make(value, 0, 32), slack: 2}
	v := s.parse(text)
	if !v.starts('{') {
		return nil, errors.New("an event is not a JSON object")
	}
	e := &Event{
		Kind: Kind(v.get("kind").text()), Engine: v.get("engine").text(), Sequence: int(v.get("sequence").count()),
		Timestamp: v.get("timestamp").text(), Role: v.get("role").text(), Content: v.get("content").text(),
		ToolName: v.get("tool_name").text(), ToolInput: v.get("tool_input").text(), ToolCallID: v.get("tool_call_id").text(),
		Error: v.get("error").text(), ContinuationID: v.get("continuation_id").text(),
		Raw: json.RawMessage(v.get("raw").json()), Fragment: v.get("fragment").isTrue(),
	}
	if output := v.get("tool_output"); !output.absent() {
		e.ToolOutput = new(output.text())
	}
	return e, errors.Join(decodeMap(v.get("usage_delta"), &e.UsageDelta), decodeMap(v.get("metadata"), &e.Metadata))
}

func decodeMap(v value, into *map[string]any) error {
	if *into = (object{}); len(v) <= 1 {
		return nil
	}
	decoder := json.NewDecoder(strings.NewReader(v.json()))
	decoder.UseNumber()
	return decoder.Decode(into)
}
