package limits

import (
	"bytes"

	"github.com/hesod/hesod/internal/fault"
)

// CheckDepth refuses JSON that nests past [JSONDepth]. The text need not be valid.
func (s Set) CheckDepth(json []byte) *fault.Error {
	room := s.Of(JSONDepth)
	for i := 0; i < len(json); i++ {
		switch json[i] {
		case '"':
			i = closingQuote(json, i)
		case ']', '}':
			room++
		case '[', '{':
			if room--; room < 0 {
				return s.Exceeded(JSONDepth, "the JSON nests too deeply").AsInput()
			}
		}
	}
	return nil
}

// closingQuote leaps from quote to quote, since most of a large document is strings.
func closingQuote(json []byte, at int) int {
	for {
		next := bytes.IndexByte(json[at+1:], '"')
		if next < 0 {
			return len(json)
		}
		at += 1 + next
		if backslashes := at - len(bytes.TrimRight(json[:at], `\`)); backslashes%2 == 0 {
			return at
		}
	}
}
