package adapters

import (
	"encoding/json"
	"slices"
	"strconv"
	"unicode/utf8"
)

// MarshalJSON is [Event.AppendJSON].
func (e Event) MarshalJSON() ([]byte, error) { return e.AppendJSON(nil), nil }

// AppendJSON appends the event as one compact JSON object, with no newline.
// Raw must be compact JSON or empty, as a [Stream] leaves it.
func (e *Event) AppendJSON(b []byte) []byte { return e.SpillJSON(b, nil) }

// Spill takes the bytes of an encoding so far, in order, and keeps none.
type Spill func([]byte)

// longestHeld is how much of a text is encoded before that is spilled.
const longestHeld = 1 << 20

// SpillJSON is [Event.AppendJSON] in little memory, however large the event: it may give b, and the start of the event, to spill.
func (e *Event) SpillJSON(b []byte, spill Spill) []byte {
	if spill == nil || len(e.Raw) <= longestHeld {
		// Raw holds the event's texts, escaped, so they will take no more than it does.
		b = slices.Grow(b, 2*len(e.Raw)+1<<10)
	}
	b = appendString(append(b, `{"kind":`...), string(e.Kind))
	b = appendString(append(b, `,"engine":`...), e.Engine)
	b = strconv.AppendInt(append(b, `,"sequence":`...), int64(e.Sequence), 10)
	b = appendString(append(b, `,"timestamp":`...), e.Timestamp)
	b = appendOptional(b, `,"role":`, e.Role)
	b = spill.appendText(append(b, `,"content":`...), e.Content)
	b = appendOptional(b, `,"tool_name":`, e.ToolName)
	if e.ToolInput != "" {
		b = spill.appendText(append(b, `,"tool_input":`...), e.ToolInput)
	}
	if e.ToolOutput != nil {
		b = spill.appendText(append(b, `,"tool_output":`...), *e.ToolOutput)
	}
	b = appendOptional(b, `,"error":`, e.Error)
	b = appendMap(append(b, `,"usage_delta":`...), e.UsageDelta)
	b = appendOptional(b, `,"continuation_id":`, e.ContinuationID)
	switch b = append(b, `,"raw":`...); {
	case len(e.Raw) == 0:
		b = append(b, "{}"...)
	case spill == nil || len(e.Raw) <= longestHeld:
		b = append(b, e.Raw...)
	default:
		spill(b)
		spill(e.Raw)
		b = b[:0]
	}
	b = appendMap(append(b, `,"metadata":`...), e.Metadata)
	b = appendOptional(b, `,"tool_call_id":`, e.ToolCallID)
	if e.Fragment {
		b = append(b, `,"fragment":true`...)
	}
	return append(b, '}')
}

func appendOptional(b []byte, key, text string) []byte {
	if text == "" {
		return b
	}
	return appendString(append(b, key...), text)
}

func appendMap(b []byte, members map[string]any) []byte {
	if len(members) == 0 {
		return append(b, "{}"...)
	}
	keys := make([]string, 0, 8)
	for key := range members {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	separator := byte('{')
	for _, key := range keys {
		b, separator = append(appendString(append(b, separator), key), ':'), ','
		switch member := members[key].(type) {
		case string:
			b = appendString(b, member)
		case int64:
			b = strconv.AppendInt(b, member, 10)
		case bool:
			b = strconv.AppendBool(b, member)
		default:
			text, err := json.Marshal(member)
			if err != nil {
				text = []byte("null")
			}
			b = append(b, text...)
		}
	}
	return append(b, '}')
}

func appendString(b []byte, text string) []byte {
	return append(appendEscaped(append(b, '"'), text), '"')
}

// appendText is appendString for a text of any length.
func (spill Spill) appendText(b []byte, text string) []byte {
	for b = append(b, '"'); spill != nil && len(text) > longestHeld+utf8.UTFMax; {
		end := longestHeld
		for end < longestHeld+utf8.UTFMax && !utf8.RuneStart(text[end]) {
			end++
		}
		b = appendEscaped(b, text[:end])
		spill(b)
		b, text = b[:0], text[end:]
	}
	return append(appendEscaped(b, text), '"')
}

// appendEscaped leaves UTF-8 unescaped, but for the characters that some readers split lines on.
func appendEscaped(b []byte, text string) []byte {
	done := 0
	for at := skipPlain(text, 0); at < len(text); at = skipPlain(text, at) {
		r, size := utf8.DecodeRuneInString(text[at:])
		if size > 1 && !splitsLines(r) {
			at += size
			continue
		}
		b = append(b, text[done:at]...)
		switch r {
		case '"', '\\':
			b = append(b, '\\', byte(r))
		case '\n':
			b = append(b, `\n`...)
		case '\r':
			b = append(b, `\r`...)
		case '\t':
			b = append(b, `\t`...)
		default:
			b = appendEscape(b, r)
		}
		at += size
		done = at
	}
	return append(b, text[done:]...)
}

func appendEscape(b []byte, r rune) []byte {
	const hex = "0123456789abcdef"
	return append(b, '\\', 'u', hex[r>>12&15], hex[r>>8&15], hex[r>>4&15], hex[r&15])
}
