package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// lexer splits source just well enough to tell code from strings, comments,
// templates and regular expressions. It accepts any text. It is a small value,
// and a copy of it can look ahead over tokens that close no bracket.
type lexer struct {
	source     string
	start, end int    // of the current token
	token      string // a word, a literal or one punctuation mark; "" at the end
	previous   string
	operand    bool // an operand comes next, so "/" starts a regular expression
	open       []bracket
	closed     bracket // the one that the current token closes
}

type bracket struct {
	template bool
	after    string // the token before it, unless that is a property name
	afterAt  int
}

// keyword returns the current token unless it is the name of a property.
func (l *lexer) keyword() string {
	if l.previous == "." {
		return ""
	}
	return l.token
}

func (l *lexer) peek() string {
	ahead := *l
	return ahead.next()
}

func (l *lexer) next() string {
	before := bracket{after: l.keyword(), afterAt: l.start}
	if l.token == "await" && l.previous == "for" {
		before.after = "for"
	}
	l.previous = l.token
	l.skipSpace()
	l.start = l.end
	if l.end < len(l.source) {
		l.operand = l.read(before)
	}
	l.token = l.source[l.start:l.end]
	return l.token
}

// read moves past one token and reports whether an operand may follow it.
func (l *lexer) read(before bracket) bool {
	c := l.source[l.end]
	if isWordByte(c) {
		return l.word(c >= '0' && c <= '9')
	}
	l.end++
	switch c {
	case '"', '\'':
		for l.end < len(l.source) && l.source[l.end] != c {
			l.step()
		}
		l.end = min(l.end+1, len(l.source))
		return false
	case '`':
		return l.template()
	case '/':
		return !l.operand || !l.regExp()
	case '(', '[', '{':
		l.open = append(l.open, before)
	case ')', ']', '}':
		l.closed = bracket{}
		if last := len(l.open) - 1; last >= 0 {
			l.closed, l.open = l.open[last], l.open[:last]
		}
		return l.afterClosing(c)
	case '+', '-':
		if l.end < len(l.source) && l.source[l.end] == c {
			l.end++
			return l.operand
		}
	case '.':
		if strings.HasPrefix(l.source[l.end:], "..") {
			l.end += 2
		}
	}
	return true
}

func (l *lexer) afterClosing(c byte) bool {
	after := l.closed.after
	switch {
	case l.closed.template:
		return l.template()
	case c == ')':
		return after == "if" || after == "while" || after == "for" || after == "with"
	case c == '}':
		closesObject := len(after) == 1 && strings.Contains("([,=+-*/%!~?&|^<", after)
		return !closesObject
	}
	return false
}

func isWordByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' ||
		c == '_' || c == '$' || c == '#' || c == '\\' || c >= utf8.RuneSelf
}

func (l *lexer) word(number bool) bool {
	for l.end++; l.end < len(l.source); l.end++ {
		c := l.source[l.end]
		if !isWordByte(c) && (!number || c != '.') || c >= utf8.RuneSelf && l.wideSpace() > 0 {
			break
		}
	}
	switch l.source[l.start:l.end] {
	case "return", "typeof", "instanceof", "in", "new", "delete", "void", "throw",
		"case", "do", "else", "yield", "await", "default":
		return l.previous != "."
	case "of": // minifiers name variables so too
		return !l.operand
	}
	return false
}

// step moves past one byte of a literal, or one escape.
func (l *lexer) step() {
	if l.source[l.end] == '\\' && l.end+1 < len(l.source) {
		l.end++
	}
	l.end++
}

// template moves to the end of a template or into its next substitution.
func (l *lexer) template() (inSubstitution bool) {
	for ; l.end < len(l.source); l.step() {
		if l.source[l.end] == '`' {
			l.end++
			break
		}
		if strings.HasPrefix(l.source[l.end:], "${") {
			l.end += 2
			l.open = append(l.open, bracket{template: true})
			return true
		}
	}
	return false
}

// regExp moves past the body of a regular expression; its flags are read as a word.
func (l *lexer) regExp() (terminated bool) {
	for inClass := false; l.end < len(l.source) && l.source[l.end] != '\n'; l.step() {
		switch c := l.source[l.end]; {
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			l.end++
			return true
		}
	}
	return false
}

func (l *lexer) skipSpace() {
	for l.end < len(l.source) {
		rest := l.source[l.end:]
		switch c := rest[0]; {
		case c <= ' ':
			l.end++
		case c == '/' && strings.HasPrefix(rest, "/*"):
			_, after, _ := strings.Cut(rest[2:], "*/")
			l.end = len(l.source) - len(after)
		case c == '/' && strings.HasPrefix(rest, "//"),
			c == '<' && strings.HasPrefix(rest, "<!--"),
			l.end == 0 && strings.HasPrefix(rest, "#!"):
			if length := strings.IndexAny(rest, "\n\r"); length >= 0 {
				l.end += length
			} else {
				l.end = len(l.source)
			}
		case c >= utf8.RuneSelf && l.wideSpace() > 0:
			l.end += l.wideSpace()
		default:
			return
		}
	}
}

// wideSpace returns the length of the white space beyond ASCII that comes next, or 0.
func (l *lexer) wideSpace() int {
	if r, size := utf8.DecodeRuneInString(l.source[l.end:]); unicode.IsSpace(r) || r == '\uFEFF' {
		return size
	}
	return 0
}
