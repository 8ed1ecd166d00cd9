package scrub

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"html"
	"math/bits"
	"sort"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const longestReference = 34

// view is a text with one layer of percent, backslash and HTML escapes undone.
type view struct {
	source, text []byte
	escapes      []escape
}

// escape says that source[from:to] became text[start:end].
type escape struct{ from, to, start, end int }

func unescape(source []byte) (v view, changed bool) {
	copied := 0
	for at := nextIntroducer(source, 0); at < len(source); at = nextIntroducer(source, at+1) {
		var decoded string
		var length int
		switch source[at] {
		case '%':
			decoded, length = percentEscape(source[at:])
		case '\\':
			decoded, length = backslashEscape(source[at:])
		case '&':
			decoded, length = characterReference(source[at:])
		}
		if length == 0 {
			continue
		}
		if v.text == nil {
			v.text, v.escapes = make([]byte, 0, len(source)), make([]escape, 0, 8)
		}
		v.text = append(append(v.text, source[copied:at]...), decoded...)
		v.escapes = append(v.escapes, escape{at, at + length, len(v.text) - len(decoded), len(v.text)})
		copied, at = at+length, at+length-1
	}
	if v.escapes == nil {
		return view{source: source, text: source}, false
	}
	v.source, v.text = source, append(v.text, source[copied:]...)
	return v, true
}

// nextIntroducer finds the next byte that may start an escape, eight at a time, or else the end.
func nextIntroducer(text []byte, at int) int {
	const ones = 0x0101010101010101
	zeros := func(w uint64) uint64 { return (w - ones) &^ w }
	for ; at+8 <= len(text); at += 8 {
		w := binary.LittleEndian.Uint64(text[at:])
		if found := (zeros(w^'%'*ones) | zeros(w^'&'*ones) | zeros(w^'\\'*ones)) & (0x80 * ones); found != 0 {
			return at + bits.TrailingZeros64(found)/8
		}
	}
	for at < len(text) && text[at] != '%' && text[at] != '&' && text[at] != '\\' {
		at++
	}
	return at
}

// unescaped is text with all its layers of escapes undone.
func unescaped(text string) string {
	v := view{text: []byte(text)}
	for layer, changed := 0, true; changed && layer < mostEscapes; layer++ {
		v, changed = unescape(v.text)
	}
	return string(v.text)
}

func hexAt(text []byte, at, digits int) (value rune, ok bool) {
	if at+digits > len(text) || !isHex(text[at]) {
		return 0, false
	}
	parsed, err := strconv.ParseUint(string(text[at:at+digits]), 16, 31)
	return rune(parsed), err == nil
}

func percentEscape(text []byte) (decoded string, length int) {
	if b, ok := hexAt(text, 1, 2); ok {
		return string([]byte{byte(b)}), len("%00")
	}
	return codeUnits(text)
}

// codeUnits reads \uXXXX or %uXXXX, or a surrogate pair of them.
func codeUnits(text []byte) (decoded string, length int) {
	const size = len(`\u0000`)
	r, ok := hexAt(text, 2, 4)
	if !ok || text[1] != 'u' {
		return "", 0
	}
	if low, ok := hexAt(text, size+2, 4); ok && utf16.IsSurrogate(r) && text[size+1] == 'u' {
		return string(utf16.DecodeRune(r, low)), 2 * size
	}
	return string(r), size
}

func backslashEscape(text []byte) (decoded string, length int) {
	const letters, meanings = "\\/\"'`nrtbf", "\\/\"'`\n\r\t\b\f"
	if len(text) < 2 {
		return "", 0
	}
	if i := strings.IndexByte(letters, text[1]); i >= 0 {
		return meanings[i : i+1], 2
	}
	if oneOf(text[1], "_*[]()<>#+-.!|~=&") { // as Markdown has them
		return string(text[1:2]), 2
	}
	if r, ok := hexAt(text, 2, 2); ok && text[1] == 'x' {
		return string(r), len(`\x00`)
	}
	return codeUnits(text)
}

func characterReference(text []byte) (decoded string, length int) {
	end := 1
	for end < min(len(text), longestReference) && (isAlnum(text[end]) || text[end] == '#') {
		end++
	}
	if end == len(text) || text[end] != ';' {
		return "", 0
	}
	if decoded = html.UnescapeString(string(text[:end+1])); utf8.RuneCountInString(decoded) != 1 {
		return "", 0
	}
	return decoded, end + 1
}

// respell turns an edit of the view into one of its source, escaping what the source escaped.
func (v view) respell(e edit) edit {
	first := sort.Search(len(v.escapes), func(i int) bool { return v.escapes[i].end > e.start })
	last := sort.Search(len(v.escapes), func(i int) bool { return v.escapes[i].start >= e.end })
	start, end := e.start, e.end
	if first > 0 {
		start += v.escapes[first-1].to - v.escapes[first-1].end
	}
	if last > 0 {
		end += v.escapes[last-1].to - v.escapes[last-1].end
	}
	within := v.escapes[first:last]
	if len(within) == 0 {
		return edit{start, end, e.with, e.secret}
	}
	start, end = min(start, within[0].from), max(end, within[len(within)-1].to)
	spellings, at := map[byte]string{}, start
	for _, esc := range within {
		if esc.end-esc.start == 1 {
			spellings[v.text[esc.start]] = string(v.source[esc.from:esc.to])
		}
	}
	for _, esc := range append(within[:len(within):len(within)], escape{from: end}) {
		for _, c := range v.source[at:esc.from] {
			spellings[c] = string([]byte{c})
		}
		at = esc.to
	}
	var with bytes.Buffer
	for _, c := range []byte(e.with) {
		if spelling, known := spellings[c]; known && !isAlnum(c) {
			with.WriteString(spelling)
		} else {
			with.WriteString(escapeLike(v.source[within[0].from], c))
		}
	}
	return edit{start, end, with.String(), e.secret}
}

// escapeLike writes a byte for a place whose escapes start with introducer.
func escapeLike(introducer, c byte) string {
	switch {
	case isAlnum(c) || c >= utf8.RuneSelf || strings.IndexByte(symbols+"-_.[]", c) >= 0:
		return string([]byte{c})
	case introducer == '%':
		return fmt.Sprintf("%%%02X", c)
	case introducer == '&':
		return fmt.Sprintf("&#%d;", c)
	}
	return fmt.Sprintf(`\u%04x`, c)
}
