package weburl

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// Pair is one entry of an application/x-www-form-urlencoded list.
type Pair struct{ Name, Value string }

// ParseForm reads an application/x-www-form-urlencoded string, without its "?".
// It keeps order and repeats, and never fails.
func ParseForm(encoded string) []Pair {
	var pairs []Pair
	for entry := range strings.SplitSeq(encoded, "&") {
		if entry != "" {
			name, value, _ := strings.Cut(entry, "=")
			pairs = append(pairs, Pair{decodeFormText(name), decodeFormText(value)})
		}
	}
	return pairs
}

func decodeFormText(s string) string {
	text := percentDecode(strings.ReplaceAll(s, "+", " "))
	if !utf8.Valid(text) {
		text, _ = unicode.UTF8.NewDecoder().Bytes(text) // replaces bad bytes, never fails
	}
	return string(text)
}

// EncodeForm writes pairs as application/x-www-form-urlencoded. It escapes the
// bytes it is given, so text in another encoding than UTF-8 passes through.
func EncodeForm(pairs []Pair) string {
	var out []byte
	for i, pair := range pairs {
		if i > 0 {
			out = append(out, '&')
		}
		out = append(appendEscaped(out, pair.Name, formBytes.has), '=')
		out = appendEscaped(out, pair.Value, formBytes.has)
	}
	return strings.ReplaceAll(string(out), " ", "+")
}

var formBytes = newByteSet(alphanumeric + " *-._")
