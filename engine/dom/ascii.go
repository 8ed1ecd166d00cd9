package dom

import (
	"strings"

	"github.com/hesod/hesod/internal/ascii"
)

// IsSpace reports whether r is ASCII white space.
func IsSpace(r rune) bool { return r == ' ' || r == '\n' || r == '\t' || r == '\r' || r == '\f' }

// TrimSpace removes ASCII white space from both ends.
func TrimSpace(s string) string { return strings.TrimFunc(s, IsSpace) }

// Tokens splits s on ASCII white space.
func Tokens(s string) []string { return strings.FieldsFunc(s, IsSpace) }

// HasToken reports whether a space-separated list holds token, without allocating.
func HasToken(list, token string) bool {
	for from := 0; token != ""; {
		i := strings.Index(list[from:], token)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(token)
		if (start == 0 || IsSpace(rune(list[start-1]))) && (end == len(list) || IsSpace(rune(list[end]))) {
			return true
		}
		from = start + 1
	}
	return false
}

// Lower lowers ASCII letters only, as the web's case-insensitive names need.
func Lower(s string) string { return ascii.Lower(s) }

func upperASCII(r rune) rune {
	if 'a' <= r && r <= 'z' {
		return r - 'a' + 'A'
	}
	return r
}
