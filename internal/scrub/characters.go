package scrub

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	lowers = "abcdefghijklmnopqrstuvwxyz"
	uppers = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits = "0123456789"
)

func isUpper(c byte) bool    { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool   { return isUpper(c &^ 0x20) }
func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isAlnum(c byte) bool    { return isLetter(c) || isDigit(c) }
func isHex(c byte) bool      { return radix16.values[c] != 0 }
func isNameByte(c byte) bool { return isAlnum(c) || c == '_' || c == '-' }
func isContent(r rune) bool  { return r >= utf8.RuneSelf || isAlnum(byte(r)) }

func isText(s string) bool {
	return utf8.ValidString(s) && !strings.ContainsFunc(s, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) })
}

func byteAt(text []byte, i int) byte {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}

func oneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }
