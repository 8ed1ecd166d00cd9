package dom

import (
	"strconv"
	"strings"

	"github.com/hesod/hesod/internal/lazy"
)

// ParseInt reads the integer that text starts with, by HTML's rules. One too large for an int is the largest.
func ParseInt(text string) (int, bool) {
	text = strings.TrimLeftFunc(text, IsSpace)
	start := 0
	if text != "" && (text[0] == '-' || text[0] == '+') {
		start = 1
	}
	end := len(text) - len(strings.TrimLeft(text[start:], "0123456789"))
	if end == start {
		return 0, false
	}
	value, _ := strconv.Atoi(text[:end])
	return value, true
}

var floatPrefix = lazy.Regexp(`^[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?`)

// ParseFloat reads the number that text starts with, by HTML's rules.
func ParseFloat(text string) (float64, bool) {
	value, err := strconv.ParseFloat(floatPrefix().FindString(TrimSpace(text)), 64)
	if value == 0 {
		value = 0 // HTML has no negative zero
	}
	return value, err == nil
}
