package scrub

import (
	"bytes"
	"slices"
	"strings"

	"github.com/hesod/hesod/internal/lazy"
)

const (
	// lookBehind is how far before a value its name may start.
	lookBehind = 256
	quotes     = "\"'`"
)

// stands reports whether a match is its secret, and not some word that is spelled the same.
func (s *search) stands(text []byte, start, end int, p pattern, depth int) bool {
	secret, before, after := p.secret, byteAt(text, start-1), byteAt(text, end)
	switch {
	case secret.reach == anywhere:
		return true
	case isAlnum(before) && isAlnum(text[start]), isAlnum(after) && isAlnum(text[end-1]):
		return false
	case secret.reach == asWord, p.least == asWord && secret.Kind == Password, depth == 0 && (s.mode == Loose || s.mode == Prose && secret.Kind == Password):
		return true
	case secret.standsAsCookie(text, start, end):
		return true
	case before == ':' && after == '@' && bytes.Contains(text[max(0, start-lookBehind):start], []byte("://")):
		return true
	case secret.Kind == Incidental && len(secret.names) == 0, after == '_' || after == '-':
		return false
	}
	quoted := oneOf(before, quotes) && (after == before || after == '\\')
	isName := KindOfName(secret.Value) != Incidental
	if quoted && s.mode == Script && secret.Kind == Password && !isName {
		return true
	}
	if isName && !quoted && !inQuery(text, start) && oneOf(after, ",;})(.[ ") {
		return false // in {password: password} it is a variable
	}
	return slices.ContainsFunc(namesBefore(text, start), secret.goesBy)
}

func (s *Secret) goesBy(name string) bool {
	if s.names[strings.ToLower(name)] {
		return true
	}
	kind := KindOfName(name)
	return s.Kind >= Token && (kind == s.Kind || kind == Likely && s.Kind == Password && nameEndsIn(name, weakPasswordWords))
}

// standsAsCookie looks for name=value as a header, a string or a line has it, and a tag or a query does not.
func (s *Secret) standsAsCookie(text []byte, start, end int) bool {
	if len(s.cookies) == 0 || !oneOf(byteAt(text, end), "\x00;<\r\n\\"+quotes) || byteAt(text, start-1) != '=' {
		return false
	}
	from := start - 1
	for from > max(0, start-lookBehind) && text[from-1] > ' ' && !oneOf(text[from-1], ";>"+quotes) {
		from--
	}
	before := byteAt(text, from-1)
	return s.cookies[string(text[from:start-1])] && before != ';' && (before != ' ' || oneOf(byteAt(text, from-2), ";:"))
}

// inQuery reports whether a value follows ?name= or its like.
func inQuery(text []byte, start int) bool {
	from := start - 1
	for from > max(0, start-lookBehind) && (isNameByte(text[from-1]) || oneOf(text[from-1], "[].")) {
		from--
	}
	return byteAt(text, start-1) == '=' && oneOf(byteAt(text, from-1), "\x00?&#")
}

var (
	namingAttribute = lazy.Regexp(`\s(?:name|type|id)=\\?["']?([^"'\s\\]+)`)
	linkingWords    = wordSet("value content val is was")
)

// namesBefore gives what the value at start is called, in a query, JSON, a script, markup or a sentence.
func namesBefore(text []byte, start int) (names []string) {
	text = text[max(0, start-lookBehind):start]
	bound, linked := bytes.HasSuffix(text, []byte("\r\n\r\n")), false // as in a multipart body
	for at := len(text); at > 0; {
		switch c := text[at-1]; {
		case c == ':' || c == '=' || c == '>' && byteAt(text, at-2) == '=':
			at, bound = at-1, true
		case c == '>':
			open := bytes.LastIndexByte(text[:at], '<')
			if open < 0 || bytes.HasPrefix(text[open:], []byte("<input")) {
				return names
			}
			if tag := string(text[open+1 : at-1]); at == len(text) && !strings.ContainsAny(tag, " /") {
				names = append(names, tag)
			}
			at = open
		case oneOf(c, " \t\r\n\\\xc2\xa0"+quotes), bound && oneOf(c, ")]."), linked && c == ',':
			at--
		case isNameByte(c):
			end := at
			for at > 0 && isNameByte(text[at-1]) {
				at--
			}
			word, gap := string(text[at:end]), string(text[end:])
			if !linkingWords[word] {
				if bound || gap == ` "` || gap == " '" || strings.EqualFold(word, "bearer") {
					names = append(names, word)
				}
				return names
			}
			bound, linked = true, true
			if open := bytes.LastIndexAny(text[:at], "<>"); open >= 0 && text[open] == '<' {
				for _, attribute := range namingAttribute().FindAllSubmatch(text[open:at], -1) {
					names = append(names, string(attribute[1]))
				}
			}
		default:
			return names
		}
	}
	return names
}
