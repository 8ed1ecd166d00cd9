package markup

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/internal/ascii"
)

// state is what the tokenizer is inside between two tokens.
type state uint8

const (
	data state = iota
	rcdata
	rawText
	plainText
	scriptData
	scriptEscaped
	scriptDoubleEscaped
)

// stateInside is the state for the content of an HTML element.
func stateInside(tag atom.Atom, scripting bool) state {
	switch tag {
	case atom.Title, atom.Textarea:
		return rcdata
	case atom.Style, atom.Xmp, atom.Iframe, atom.Noembed, atom.Noframes:
		return rawText
	case atom.Script:
		return scriptData
	case atom.Plaintext:
		return plainText
	case atom.Noscript:
		if scripting {
			return rawText
		}
	}
	return data
}

// tokenizer cuts whole tokens from the front of text. It leaves an unfinished
// one there, and starts it again when there is more, so it needs few states.
type tokenizer struct {
	text  string
	token token
	state state
	// rawName is the element whose end tag leads back to the data state.
	rawName string
	// attrs is the unused part of a batch.
	attrs []dom.Attr
	// final says that nothing follows text.
	final      bool
	allowCDATA bool
	hasNUL     bool
	// skim leaves references in text alone, and lets each tag overwrite the attributes of the last.
	skim bool
}

// next reads a token, or reports that it needs more text.
func (z *tokenizer) next() bool {
	for z.text != "" {
		var n int
		switch {
		case z.state != data:
			n = z.readRaw()
		case z.text[0] == '<':
			n = z.readMarkup()
		default:
			n = z.readText(0)
		}
		if n == 0 {
			if !z.final {
				return false
			}
			break
		}
		z.text = z.text[n:]
		if z.token.kind != characters || z.token.data != "" {
			return true
		}
	}
	z.token.kind = endOfFile
	return z.final
}

// Each read method sets the token and gives its length, or 0 if it is unfinished.

// readText reads characters up to the first "<" at or after from.
func (z *tokenizer) readText(from int) int {
	text := z.text
	if i := strings.IndexByte(text[from:], '<'); i >= 0 {
		text = text[:from+i]
	}
	return z.setDecodedText(text)
}

func (z *tokenizer) setDecodedText(text string) int {
	if len(text) == len(z.text) && !z.final {
		text = trimUnfinishedReference(text)
	}
	z.token.kind, z.token.data = characters, text
	if !z.skim {
		z.token.data = decodeReferences(text, false)
	}
	return len(text)
}

// readMarkup reads what starts with "<".
func (z *tokenizer) readMarkup() int {
	s := z.text
	switch {
	case s == "<" || s == "</":
		if !z.final {
			return 0
		}
	case ascii.IsLetter(s[1]):
		return z.readTag(startTag, 1)
	case s[1] == '/' && ascii.IsLetter(s[2]):
		return z.readTag(endTag, 2)
	case s[1] == '/' && s[2] == '>':
		z.token.kind, z.token.data = characters, ""
		return 3
	case s[1] == '/':
		return z.readUntil(comment, 2, ">")
	case s[1] == '?':
		return z.readUntil(comment, 1, ">")
	case strings.HasPrefix(s, "<!--"):
		return z.readComment()
	case hasPrefixFold(s, "<!doctype"):
		// The ">" stays, to tell a doctype from one that was cut off.
		n := z.readUntil(doctype, len("<!doctype"), ">")
		z.token.data = z.replaceNUL(s[min(n, len("<!doctype")):n])
		return n
	case z.allowCDATA && strings.HasPrefix(s, "<![CDATA["):
		return z.readUntil(characters, len("<![CDATA["), "]]>")
	case s[1] == '!':
		return z.readUntil(comment, 2, ">")
	}
	return z.readText(1)
}

// readUntil reads a token whose data runs from an offset to a terminator or the end of the file.
func (z *tokenizer) readUntil(kind tokenKind, from int, terminator string) int {
	content, rest, found := strings.Cut(z.text[from:], terminator)
	if !found && !z.final {
		return 0
	}
	if kind != characters {
		content = z.replaceNUL(content)
	}
	z.token.kind, z.token.data = kind, content
	return len(z.text) - len(rest)
}

func (z *tokenizer) readComment() int {
	const from = len("<!--")
	s := z.text
	z.token.kind = comment
	for end := from; ; end++ {
		i := strings.IndexByte(s[end:], '>')
		if i < 0 {
			break
		}
		end += i
		// The opening dashes may also close: <!-->.
		if strings.HasSuffix(s[:end], "--") {
			z.token.data = z.replaceNUL(s[from:max(from, end-2)])
			return end + 1
		}
		if content, closed := strings.CutSuffix(s[from:end], "--!"); closed {
			z.token.data = z.replaceNUL(content)
			return end + 1
		}
	}
	if !z.final {
		return 0
	}
	content, cut := strings.CutSuffix(s[from:], "--!")
	if !cut {
		content = strings.TrimSuffix(strings.TrimSuffix(content, "-"), "-")
	}
	z.token.data = z.replaceNUL(content)
	return len(s)
}

// readRaw reads the content of an element that holds only text, or else its end tag.
func (z *tokenizer) readRaw() int {
	end, atEndTag := z.scanRaw()
	if end == 0 && atEndTag {
		z.state = data
		return z.readTag(endTag, 2)
	}
	if z.state == rcdata {
		end = z.setDecodedText(z.text[:end])
	} else {
		z.token.kind, z.token.data = characters, z.text[:end]
	}
	z.token.data = z.replaceNUL(z.token.data)
	return end
}

// scanRaw finds how much of the text is surely content, following a script's <!-- and -->.
func (z *tokenizer) scanRaw() (end int, atEndTag bool) {
	s := z.text
	for ; z.state != plainText; end++ {
		var i int
		if z.state > scriptData {
			i = strings.IndexAny(s[end:], "<-")
		} else {
			i = strings.IndexByte(s[end:], '<')
		}
		if i < 0 {
			break
		}
		end += i
		switch rest := s[end:]; {
		case !z.final && len(rest) < len("</>")+max(len(z.rawName), 1) && !strings.Contains(rest, ">"):
			return end, false
		case rest[0] == '-':
			if strings.HasPrefix(rest, "-->") {
				z.state = scriptData
			}
		case strings.HasPrefix(rest, "</") && z.startsWithRawName(rest[2:]):
			if z.state != scriptDoubleEscaped {
				return end, true
			}
			z.state = scriptEscaped
		case z.state == scriptData && strings.HasPrefix(rest, "<!--"):
			z.state = scriptEscaped
		case z.state == scriptEscaped && z.startsWithRawName(rest[1:]):
			z.state = scriptDoubleEscaped
		}
	}
	return len(s), false
}

func (z *tokenizer) startsWithRawName(s string) bool {
	n := len(z.rawName)
	return n > 0 && len(s) > n && classes[s[n]]&endsName != 0 && hasPrefixFold(s, z.rawName)
}

func (z *tokenizer) replaceNUL(s string) string {
	if z.hasNUL {
		return strings.ReplaceAll(s, "\x00", "\uFFFD")
	}
	return s
}

// hasPrefixFold ignores ASCII case in s; prefix is in lower case.
func hasPrefixFold(s, prefix string) bool {
	if len(s) < len(prefix) {
		return false
	}
	for i := range len(prefix) {
		if c := s[i]; c != prefix[i] && (!ascii.IsLetter(c) || c|0x20 != prefix[i]) {
			return false
		}
	}
	return true
}
