package receipts

import (
	"bytes"
	"encoding/json"
)

// The functions here take canonical JSON apart without checking or copying it,
// so they must be given nothing else.

// Members splits a canonical object. It gives nil for any other kind of value.
func Members(canonical []byte) Object {
	if len(canonical) == 0 || canonical[0] != '{' {
		return nil
	}
	object := Object{}
	for _, member := range items(canonical) {
		colon := StringLength(member)
		object[string(unquote(member[:colon]))] = member[colon+1:]
	}
	return object
}

// Elements splits a canonical array. It gives nil for any other kind of value.
func Elements(canonical []byte) []json.RawMessage {
	if len(canonical) == 0 || canonical[0] != '[' {
		return nil
	}
	return items(canonical)
}

// StringLength measures the JSON string that data starts with, quotes included.
func StringLength(data []byte) int {
	for end := 1; ; {
		quote := bytes.IndexByte(data[end:], '"')
		if quote < 0 {
			return len(data)
		}
		text := data[end : end+quote]
		end += quote + 1
		if backslashes := len(text) - len(bytes.TrimRight(text, `\`)); backslashes%2 == 0 {
			return end
		}
	}
}

// items gives what lies between the commas of an array or object.
func items(container []byte) []json.RawMessage {
	found := []json.RawMessage{}
	start, depth, last := 1, 0, len(container)-1
	for i := start; i < last; i++ {
		switch container[i] {
		case '"':
			i += StringLength(container[i:]) - 1
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case ',':
			if depth == 0 {
				found, start = append(found, container[start:i:i]), i+1
			}
		}
	}
	if start < last {
		found = append(found, container[start:last:last])
	}
	return found
}
