// Package css is the syntax of CSS: sheets, declaration blocks, media queries
// and @supports conditions. It knows nothing of elements.
//
// Most of a site's CSS says nothing about text, so nothing is tokenized ahead
// of need. A [Scanner] finds where rules and declarations end, and what it
// returns are slices of the source, to be looked into when someone asks.
package css

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/internal/ascii"
)

// MaxNesting bounds how deep rules, conditions and selectors may nest. Each
// level scans its content again, so this keeps parsing linear.
const MaxNesting = 32

// Scanner reads CSS text from left to right.
type Scanner struct {
	Text string
	Pos  int
	// unclosed would close, innermost first, what the end of the text has cut short.
	unclosed string
}

// Done reports whether all the text has been read.
func (s *Scanner) Done() bool { return s.Pos >= len(s.Text) }

// Rest is the text that has not been read.
func (s *Scanner) Rest() string { return s.Text[s.Pos:] }

// Peek is the next byte, or 0 at the end.
func (s *Scanner) Peek() byte { return s.at(s.Pos) }

func (s *Scanner) at(i int) byte {
	if i < len(s.Text) {
		return s.Text[i]
	}
	return 0
}

// Eat reads prefix if it comes next.
func (s *Scanner) Eat(prefix string) bool {
	found := strings.HasPrefix(s.Rest(), prefix)
	if found {
		s.Pos += len(prefix)
	}
	return found
}

// SkipComments reads any comments that come next.
func (s *Scanner) SkipComments() {
	for s.Eat("/*") {
		if end := strings.Index(s.Rest(), "*/"); end >= 0 {
			s.Pos += end + len("*/")
		} else {
			s.Pos, s.unclosed = len(s.Text), "*/"
		}
	}
}

// SkipSpace reads white space and comments, and reports whether there was white space.
func (s *Scanner) SkipSpace() (found bool) {
	for s.SkipComments(); isSpace(s.Peek()); s.SkipComments() {
		s.Pos++
		found = true
	}
	return found
}

// AtEnd reports whether only white space and comments are left, and reads them.
func (s *Scanner) AtEnd() bool {
	s.SkipSpace()
	return s.Done()
}

func isSpace(c byte) bool   { return dom.IsSpace(rune(c)) }
func isNewline(c byte) bool { return c == '\n' || c == '\r' || c == '\f' }
func isHex(c byte) bool     { return ascii.IsDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }
func isNameStart(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c >= utf8.RuneSelf
}
func isName(c byte) bool { return isNameStart(c) || c == '-' || ascii.IsDigit(c) }

func (s *Scanner) escapeAt(i int) bool { return s.at(i) == '\\' && !isNewline(s.at(i+1)) }

// Ident reads an identifier and resolves its escapes; "" if none comes next.
func (s *Scanner) Ident() string {
	start, first := s.Pos, s.Pos
	if s.Peek() == '-' {
		first++
	}
	if c := s.at(first); !isNameStart(c) && c != '-' && !s.escapeAt(first) {
		return ""
	}
	for isName(s.Peek()) {
		s.Pos++
	}
	if !s.escapeAt(s.Pos) {
		return s.Text[start:s.Pos]
	}
	name := []byte(s.Text[start:s.Pos])
	for {
		switch {
		case isName(s.Peek()):
			name = append(name, s.Peek())
			s.Pos++
		case s.escapeAt(s.Pos):
			name = utf8.AppendRune(name, s.escape())
		default:
			return string(name)
		}
	}
}

// Keyword skips white space and reads an identifier, in lower case.
func (s *Scanner) Keyword() string {
	s.SkipSpace()
	return dom.Lower(s.Ident())
}

// escape reads a backslash and the character that it stands for.
func (s *Scanner) escape() rune {
	s.Pos++
	start := s.Pos
	for s.Pos-start < 6 && isHex(s.Peek()) {
		s.Pos++
	}
	code, err := strconv.ParseInt(s.Text[start:s.Pos], 16, 32)
	if err != nil {
		r, size := utf8.DecodeRuneInString(s.Rest())
		s.Pos += size
		return r
	}
	if !s.Eat("\r\n") && isSpace(s.Peek()) {
		s.Pos++
	}
	if code == 0 {
		return utf8.RuneError
	}
	return rune(code)
}

// Quoted reads a string and resolves its escapes. It fails if none comes next
// or if a line break cuts it short.
func (s *Scanner) Quoted() (string, bool) {
	quote := s.Peek()
	if quote != '"' && quote != '\'' {
		return "", false
	}
	start := s.Pos + 1
	end := s.skipString()
	return unescape(s.Text[start:end]), !isNewline(s.at(end))
}

// skipString reads the string that starts here, and gives where its content ends.
func (s *Scanner) skipString() int {
	quote := s.Peek()
	for s.Pos++; !s.Done(); {
		switch c := s.Text[s.Pos]; {
		case c == quote:
			s.Pos++
			return s.Pos - 1
		case isNewline(c):
			return s.Pos
		case c != '\\':
			s.Pos++
		case !s.Eat("\\\r\n"):
			s.escape()
		}
	}
	s.unclosed = string(quote)
	return s.Pos
}

func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var plain []byte
	for s := (Scanner{Text: text}); !s.Done(); {
		switch {
		case s.Peek() != '\\':
			plain = append(plain, s.Peek())
			s.Pos++
		case s.Eat("\\\r\n"):
		case s.Pos+1 == len(text) || !s.escapeAt(s.Pos):
			s.Pos += 2
		default:
			plain = utf8.AppendRune(plain, s.escape())
		}
	}
	return string(plain)
}

// structural marks the bytes that Until has to look at.
var structural = [256]bool{
	'{': true, '}': true, '(': true, ')': true, '[': true, ']': true,
	'"': true, '\'': true, '/': true, '\\': true, ';': true, ',': true, '!': true,
}

// Until reads up to the first of stops that is outside brackets, strings and
// comments, or to the end. Stops are brackets or any of ";,!".
func (s *Scanner) Until(stops string) string {
	text, start := s.Text, s.Pos
	closers := make([]byte, 0, 16)
	for {
		i := s.Pos
		for i < len(text) && !structural[text[i]] {
			i++
		}
		s.Pos = min(i, len(text))
		if s.Done() || len(closers) == 0 && strings.IndexByte(stops, text[i]) >= 0 {
			slices.Reverse(closers)
			s.unclosed += string(closers)
			return text[start:s.Pos]
		}
		switch c := text[i]; {
		case c == '"' || c == '\'':
			s.skipString()
			continue
		case c == '/' && s.at(i+1) == '*':
			s.SkipComments()
			continue
		case c == '(' && s.skipBareURL():
			continue
		case c == '\\':
			s.Pos++
		case c == '(' || c == '[' || c == '{':
			closers = append(closers, closerOf(c)[0])
		case len(closers) > 0 && c == closers[len(closers)-1]:
			closers = closers[:len(closers)-1]
		}
		s.Pos++
	}
}

// skipBareURL reads the parentheses of an unquoted url(), in which quotes and brackets mean nothing.
func (s *Scanner) skipBareURL() bool {
	if s.Pos < len("url") || !strings.EqualFold(s.Text[s.Pos-len("url"):s.Pos], "url") {
		return false
	}
	i := s.Pos + 1
	for isSpace(s.at(i)) {
		i++
	}
	if s.at(i) == '"' || s.at(i) == '\'' {
		return false
	}
	for ; i < len(s.Text) && s.Text[i] != ')'; i++ {
		if s.Text[i] == '\\' {
			i++
		}
	}
	if i >= len(s.Text) {
		s.unclosed = ")"
	}
	s.Pos = min(i+1, len(s.Text))
	return true
}

// Closed ends the strings, comments and brackets that are open at the end of a text, so that more can follow it.
func Closed(text string) string {
	s := Scanner{Text: text}
	s.Until("")
	if backslashes := len(text) - len(strings.TrimRight(text, `\`)); backslashes%2 == 1 {
		text += "\n"
	}
	return text + s.unclosed
}

func closerOf(opener byte) string {
	switch opener {
	case '(':
		return ")"
	case '[':
		return "]"
	}
	return "}"
}

// Block reads from the bracket that comes next to its partner, and gives what is between them.
func (s *Scanner) Block() string {
	start := s.Pos + 1
	if s.Peek() == '(' && s.skipBareURL() {
		return strings.TrimSuffix(s.Text[start:s.Pos], ")")
	}
	closer := closerOf(s.Peek())
	s.Pos = min(start, len(s.Text))
	content := s.Until(closer)
	s.Eat(closer)
	return content
}

// Split cuts text at the commas that are outside brackets and strings.
func Split(text string) []string {
	s := Scanner{Text: text}
	parts := []string{s.Until(",")}
	for s.Eat(",") {
		parts = append(parts, s.Until(","))
	}
	return parts
}

// eatKeyword reads word if it comes next.
func (s *Scanner) eatKeyword(word string) bool {
	s.SkipSpace()
	start := s.Pos
	if s.Keyword() == word {
		return true
	}
	s.Pos = start
	return false
}

// function reads a call of name if one comes next, and gives its arguments.
func (s *Scanner) function(name string) (string, bool) {
	s.SkipSpace()
	start := s.Pos
	if s.eatKeyword(name) && s.Peek() == '(' {
		return s.Block(), true
	}
	s.Pos = start
	return "", false
}
