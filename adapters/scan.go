package adapters

import (
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// deepest leaves room for the objects that clients put an event in, under the limits of their parsers.
const deepest = 500

// scanner checks a JSON text and indexes it in the same pass. Validating it
// first, and then searching it for each key, takes three times as long.
type scanner struct {
	text  string
	nodes value
	// slack is how many levels past deepest it allows.
	slack int
	// spaces counts the runs of white space so far.
	spaces int
	// mended is the text before mendedTo, once something in it has had to change.
	mended   []byte
	mendedTo int
}

// parse gives the value of a JSON text, or nil if it is not one.
func parse(text string) value { return new(scanner).parse(text) }

// parse is the function of that name, but its result lasts only until the next call.
func (s *scanner) parse(text string) value {
	if *s = (scanner{text: text, nodes: s.nodes[:0], slack: s.slack}); cap(s.nodes) > 1<<12 {
		s.nodes = nil // one huge line should not hold its index for the whole run
	}
	if end := s.value("", s.skipSpace(0), 0); end < 0 || s.skipSpace(end) < len(text) {
		return nil
	}
	if s.mended != nil {
		return s.parse(string(s.mended) + text[s.mendedTo:])
	}
	return s.nodes
}

// peek gives 0, which JSON allows nowhere, past the end.
func (s *scanner) peek(at int) byte {
	if uint(at) < uint(len(s.text)) {
		return s.text[at]
	}
	return 0
}

func (s *scanner) skipSpace(at int) int {
	for c := s.peek(at); c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r'); c = s.peek(at) {
		at++
		s.spaces++
	}
	return at
}

// value indexes the value at an offset. It and the methods below give the offset of the end, or -1.
func (s *scanner) value(key string, at, depth int) (end int) {
	n := node{key: key, size: 1}
	switch s.peek(at) {
	case '"':
		end, n.escaped = s.string(at)
	case '{', '[':
		index, spaces := len(s.nodes), s.spaces
		s.nodes = append(s.nodes, n)
		if end = s.members(at, depth+1); end >= 0 {
			container := &s.nodes[index]
			container.json, container.size, container.spaced = s.text[at:end], len(s.nodes)-index, s.spaces > spaces
		}
		return end
	case 't':
		end = s.literal(at, "true")
	case 'f':
		end = s.literal(at, "false")
	case 'n':
		end = s.literal(at, "null")
	default:
		end = s.number(at)
	}
	if end >= 0 {
		n.json = s.text[at:end]
		s.nodes = append(s.nodes, n)
	}
	return end
}

func (s *scanner) members(at, depth int) int {
	closing := s.text[at] + 2 // in ASCII, for both kinds of bracket
	if at = s.skipSpace(at + 1); depth > deepest+s.slack {
		return -1
	} else if s.peek(at) == closing {
		return at + 1
	}
	for {
		key := ""
		if closing == '}' {
			if s.peek(at) != '"' {
				return -1
			}
			end, _ := s.string(at)
			colon := s.skipSpace(end)
			if s.peek(colon) != ':' {
				return -1
			}
			key, at = s.text[at+1:end-1], s.skipSpace(colon+1)
		}
		switch at = s.skipSpace(s.value(key, at, depth)); s.peek(at) {
		case closing:
			return at + 1
		case ',':
			at = s.skipSpace(at + 1)
		default:
			return -1
		}
	}
}

func (s *scanner) literal(at int, word string) int {
	if strings.HasPrefix(s.text[at:], word) {
		return at + len(word)
	}
	return -1
}

func (s *scanner) number(at int) int {
	if s.peek(at) == '-' {
		at++
	}
	if s.peek(at) == '0' {
		at++
	} else {
		at = s.digits(at)
	}
	if s.peek(at) == '.' {
		at = s.digits(at + 1)
	}
	if s.peek(at)|0x20 == 'e' {
		if at++; s.peek(at) == '+' || s.peek(at) == '-' {
			at++
		}
		at = s.digits(at)
	}
	return at
}

func (s *scanner) digits(at int) int {
	end := -1
	for ; s.peek(at)-'0' <= 9; at++ {
		end = at + 1
	}
	return end
}

// string mends two things that are JSON, yet break readers: half of a
// surrogate pair, which engines make by cutting text, and a raw line separator.
func (s *scanner) string(at int) (end int, escaped bool) {
	for at++; ; {
		at = skipPlain(s.text, at)
		switch s.peek(at) {
		case '"':
			return at + 1, escaped
		case '\\':
			r, size := readEscape(s.text[at:])
			if size == 0 {
				return -1, false
			} else if utf16.IsSurrogate(r) {
				s.mend(at, size, utf8.RuneError)
			}
			at, escaped = at+size, true
		default:
			r, size := utf8.DecodeRuneInString(s.text[at:])
			if size < 2 {
				return -1, false
			} else if splitsLines(r) {
				s.mend(at, size, r)
			}
			at += size
		}
	}
}

func (s *scanner) mend(at, size int, r rune) {
	s.mended, s.mendedTo = appendEscape(append(s.mended, s.text[s.mendedTo:at]...), r), at+size
}

// splitsLines says whether some readers take a character outside ASCII for the end of a line.
func splitsLines(r rune) bool { return r == '\u0085' || r == '\u2028' || r == '\u2029' }

// skipPlain finds the next quote, backslash, control character or byte outside ASCII, eight bytes at a time.
func skipPlain(text string, at int) int {
	const ones = 0x0101010101010101
	for ; at+8 <= len(text); at += 8 {
		b := text[at : at+8]
		w := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 | uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		if found := (w | (w - ' '*ones) | ((w ^ '"'*ones) - ones) | ((w ^ '\\'*ones) - ones)) & (0x80 * ones); found != 0 {
			return at + bits.TrailingZeros64(found)/8
		}
	}
	for at < len(text) && text[at]-' ' < utf8.RuneSelf-' ' && text[at] != '"' && text[at] != '\\' {
		at++
	}
	return at
}

// readEscape reads the escape that a text starts with, or a surrogate pair of them. The size of a bad one is 0.
func readEscape(text string) (r rune, size int) {
	if len(text) >= 2 {
		switch text[1] {
		case '"', '\\', '/':
			return rune(text[1]), 2
		case 'n':
			return '\n', 2
		case 'b', 'f', 'r', 't':
			return rune("\b\f\r\t"[strings.IndexByte("bfrt", text[1])]), 2
		}
	}
	if r = codeUnit(text); r < 0 {
		return 0, 0
	}
	if utf16.IsSurrogate(r) {
		if pair := utf16.DecodeRune(r, codeUnit(text[6:])); pair != utf8.RuneError {
			return pair, 12
		}
	}
	return r, 6
}

func codeUnit(text string) rune {
	if len(text) >= 6 && text[:2] == `\u` {
		if unit, err := strconv.ParseUint(text[2:6], 16, 16); err == nil {
			return rune(unit)
		}
	}
	return -1
}
