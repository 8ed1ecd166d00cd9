package markup

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/text/encoding/charmap"

	"github.com/hesod/hesod/internal/ascii"
)

// decodeReferences replaces character references. It copies only text that has one.
func decodeReferences(s string, inAttr bool) string {
	i := strings.IndexByte(s, '&')
	if i < 0 {
		return s
	}
	var decoded strings.Builder
	copied := 0
	for {
		text, length := reference(s[i:], inAttr)
		if length > 0 {
			if copied == 0 {
				decoded.Grow(len(s))
			}
			decoded.WriteString(s[copied:i])
			decoded.WriteString(text)
			copied = i + length
		}
		next := strings.IndexByte(s[i+1:], '&')
		if next < 0 {
			break
		}
		i += 1 + next
	}
	if copied == 0 {
		return s
	}
	decoded.WriteString(s[copied:])
	return decoded.String()
}

// reference decodes the reference that s starts with; length is 0 if there is none.
func reference(s string, inAttr bool) (text string, length int) {
	if strings.HasPrefix(s, "&#") {
		return numericReference(s)
	}
	for length = 1; length < len(s) && (ascii.IsLetter(s[length]) || ascii.IsDigit(s[length])); {
		length++
	}
	longestText := 1
	switch rest := s[length:]; {
	case strings.HasPrefix(rest, ";"):
		length, longestText = length+1, 2
	case length == 1 || inAttr && strings.HasPrefix(rest, "="):
		return "", 0
	}
	switch s[:length] {
	case "&amp;":
		return "&", length
	case "&lt;":
		return "<", length
	case "&gt;":
		return ">", length
	case "&quot;":
		return `"`, length
	case "&nbsp;":
		return "\u00a0", length
	}
	// A longer text means that only the start of the name matched, which an attribute does not accept.
	if text = html.UnescapeString(s[:length]); inAttr && utf8.RuneCountInString(text) > longestText {
		return "", 0
	}
	return text, length
}

func numericReference(s string) (text string, length int) {
	from, base := 2, 10
	if len(s) > 2 && s[2]|0x20 == 'x' {
		from, base = 3, 16
	}
	for length = from; length < len(s) && (ascii.IsDigit(s[length]) || base == 16 && 'a' <= s[length]|0x20 && s[length]|0x20 <= 'f'); {
		length++
	}
	if length == from {
		return "", 0
	}
	number, err := strconv.ParseInt(s[from:length], base, 32)
	r := rune(number)
	if err != nil || r == 0 {
		r = utf8.RuneError
	} else if 0x80 <= r && r <= 0x9f {
		if meant := charmap.Windows1252.DecodeByte(byte(r)); meant != utf8.RuneError {
			r = meant
		}
	}
	if strings.HasPrefix(s[length:], ";") {
		length++
	}
	return string(r), length
}

// trimUnfinishedReference drops the end of s if more input could change how it decodes.
func trimUnfinishedReference(s string) string {
	i := len(s) - 1
	for i >= 0 && (ascii.IsLetter(s[i]) || ascii.IsDigit(s[i]) || s[i] == '#') {
		i--
	}
	if i >= 0 && s[i] == '&' {
		return s[:i]
	}
	return s
}
