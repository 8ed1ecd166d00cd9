package receipts

import (
	"encoding/binary"
	"encoding/hex"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// The characters that have a short escape, and the letter of each.
const (
	shortEscaped  = "\"\\\b\f\n\r\t"
	escapeLetters = `"\bfnrt`
)

// quoted reads the string that starts at the current position.
func (c *canonicalizer) quoted() error {
	start := c.pos
	c.keep(1)
	for {
		c.keep(plainPrefix(c.in[c.pos:]))
		if c.pos == len(c.in) {
			return c.failAt(start, "the string never ends")
		}
		switch next := c.in[c.pos]; {
		case next == '"':
			c.keep(1)
			return nil
		case next == '\\':
			r, err := c.escape()
			if err != nil {
				return err
			}
			c.out = appendRune(c.out, r)
		case next < ' ':
			return c.failAt(c.pos, "a string holds the control character %q, which must be escaped", next)
		default:
			_, size := utf8.DecodeRune(c.in[c.pos:])
			if size == 1 {
				return c.failAt(c.pos, "invalid UTF-8")
			}
			c.keep(size)
		}
	}
}

// plainPrefix counts the leading bytes that are ASCII and need no escape.
// Most of a plat is base64, so it tests eight bytes at a time.
func plainPrefix(text []byte) int {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	n := 0
	for ; n+8 <= len(text); n += 8 {
		word := binary.LittleEndian.Uint64(text[n:])
		// Each subtraction sets a high bit only if some byte is of its kind.
		control, quote, backslash := word-ones*' ', (word^(ones*'"'))-ones, (word^(ones*'\\'))-ones
		if (word|control|quote|backslash)&highBits != 0 {
			break
		}
	}
	for n < len(text) && ' ' <= text[n] && text[n] < utf8.RuneSelf && text[n] != '"' && text[n] != '\\' {
		n++
	}
	return n
}

// escape reads one escaped character, which may be a surrogate pair.
func (c *canonicalizer) escape() (rune, error) {
	start := c.pos
	if unit, ok := c.codeUnit(); ok {
		if !utf16.IsSurrogate(unit) {
			return unit, nil
		}
		low, _ := c.codeUnit()
		if r := utf16.DecodeRune(unit, low); r != utf8.RuneError {
			return r, nil
		}
		return 0, c.failAt(start, "lone surrogate %s", c.in[start:start+6])
	}
	if c.pos += 2; c.pos <= len(c.in) {
		if i := strings.IndexByte(escapeLetters+"/", c.in[start+1]); i >= 0 {
			return rune((shortEscaped + "/")[i]), nil
		}
	}
	return 0, c.failAt(start, `invalid escape; write a backslash as \\`)
}

// codeUnit reads \uXXXX if that comes next.
func (c *canonicalizer) codeUnit() (rune, bool) {
	rest := c.in[c.pos:]
	if len(rest) < 6 || rest[0] != '\\' || rest[1] != 'u' {
		return 0, false
	}
	var unit [2]byte
	if _, err := hex.Decode(unit[:], rest[2:6]); err != nil {
		return 0, false
	}
	c.pos += 6
	return rune(binary.BigEndian.Uint16(unit[:])), true
}

// appendRune writes a character as it stands in a canonical string.
func appendRune(out []byte, r rune) []byte {
	if r >= ' ' && r != '"' && r != '\\' {
		return utf8.AppendRune(out, r)
	}
	if i := strings.IndexByte(shortEscaped, byte(r)); i >= 0 {
		return append(out, '\\', escapeLetters[i])
	}
	return hex.AppendEncode(append(out, `\u00`...), []byte{byte(r)})
}

func appendQuoted(out []byte, text string) []byte {
	out = append(out, '"')
	for _, r := range text {
		out = appendRune(out, r)
	}
	return append(out, '"')
}
