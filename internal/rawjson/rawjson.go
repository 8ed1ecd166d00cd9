// Package rawjson takes valid JSON apart without decoding or copying it.
//
// encoding/json matches keys in any case, and scans and copies a value once
// for each level that keeps it raw. The doors need exact keys and pass large
// values through, so they check a text once with json.Valid and then walk it
// here. Every function requires valid JSON. Those that read give slices of
// their input; [With], [Filter] and their kin give a changed copy of an object.
package rawjson

import (
	"bytes"
	"encoding/json"
	"iter"
	"unicode/utf8"
)

// Kind is one of JSON's types, worded for a message.
type Kind string

// The kinds of value.
const (
	Absent  Kind = "nothing"
	Null    Kind = "null"
	Boolean Kind = "a boolean"
	Number  Kind = "a number"
	String  Kind = "a string"
	Array   Kind = "an array"
	Object  Kind = "an object"
)

// KindOf gives the type of a value, or Absent for an empty one, such as [Get] gives for a missing member.
func KindOf(value []byte) Kind {
	if len(value) == 0 {
		return Absent
	}
	switch value[skipPunctuation(value, 0)] {
	case 'n':
		return Null
	case 't', 'f':
		return Boolean
	case '"':
		return String
	case '[':
		return Array
	case '{':
		return Object
	}
	return Number
}

// Members yields each key of an object, unquoted, with its value.
func Members(object []byte) iter.Seq2[[]byte, json.RawMessage] {
	return func(yield func([]byte, json.RawMessage) bool) {
		at := bytes.IndexByte(object, '{') + 1
		for {
			var key, value []byte
			if key, at = next(object, at); key == nil {
				return
			}
			if value, at = next(object, at); !yield(Text(key), value) {
				return
			}
		}
	}
}

// Get gives the value of a member. It is nil if there is none, or no object.
func Get(object []byte, key string) json.RawMessage {
	if KindOf(object) != Object {
		return nil
	}
	for name, value := range Members(object) {
		if string(name) == key {
			return value
		}
	}
	return nil
}

// GetText gives the text of a member that is a string, and "" for any other.
func GetText(object []byte, key string) string {
	if value := Get(object, key); KindOf(value) == String {
		return string(Text(value))
	}
	return ""
}

// Elements yields each value of an array.
func Elements(array []byte) iter.Seq[json.RawMessage] {
	return func(yield func(json.RawMessage) bool) {
		value, at := next(array, bytes.IndexByte(array, '[')+1)
		for value != nil && yield(value) {
			value, at = next(array, at)
		}
	}
}

// Text unquotes a string that has no white space around it. It copies only
// one that holds an escape or is not UTF-8.
func Text(quoted []byte) []byte {
	if inner := quoted[1 : len(quoted)-1]; bytes.IndexByte(inner, '\\') < 0 && utf8.Valid(inner) {
		return inner
	}
	var text string
	_ = json.Unmarshal(quoted, &text) // a valid string always decodes
	return []byte(text)
}

// CutToken gives a text's first bracket, key or scalar, and what follows it. It lets a caller that wants every
// value read a text in one pass. A scalar must not be the very end of the text.
func CutToken(data []byte) (token, rest []byte) {
	switch at := skipPunctuation(data, 0); data[at] {
	case '[', ']', '{', '}':
		return data[at : at+1], data[at+1:]
	default:
		token, end := next(data, at)
		return token, data[end:]
	}
}

// next gives the first value at or after an offset, and the offset of its end.
// The value is nil where the enclosing array or object closes.
func next(data []byte, at int) (value []byte, end int) {
	start := skipPunctuation(data, at)
	switch end = start; data[start] {
	case ']', '}':
		return nil, start
	case '"':
		end = EndOfString(data, start)
	case '[', '{':
		end = endOfContainer(data, start)
	default:
		for !punctuation[data[end]] && data[end] != ']' && data[end] != '}' {
			end++
		}
	}
	return data[start:end:end], end
}

var punctuation = [256]bool{' ': true, '\t': true, '\r': true, '\n': true, ',': true, ':': true}

func skipPunctuation(data []byte, at int) int {
	for punctuation[data[at]] {
		at++
	}
	return at
}

// EndOfString gives the offset after the string whose opening quote is at an offset. It leaps from quote to
// quote, since most of a large document is strings. The text need not be valid: an open string ends with it.
func EndOfString(data []byte, at int) int {
	for {
		quote := bytes.IndexByte(data[at+1:], '"')
		if quote < 0 {
			return len(data)
		}
		at += 1 + quote
		backslashes := 0
		for data[at-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			return at + 1
		}
	}
}

func endOfContainer(data []byte, at int) int {
	for depth := 0; ; at++ {
		switch data[at] {
		case '"':
			at = EndOfString(data, at) - 1
		case '[', '{':
			depth++
		case ']', '}':
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
}
