package markup

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/internal/lazy"
)

const (
	utf8Name    = "UTF-8"
	westernName = "windows-1252"
)

// Decode gives a document's text, and the standard's name for its encoding.
// That is the first of: a byte order mark, the content type's charset, the
// document's own declaration, UTF-8 if the body is valid, and windows-1252.
func Decode(body []byte, contentType string) (text, encodingName string) {
	text, name := cutByteOrderMark(string(body))
	if name == "" {
		name = charsetOf(contentType)
	}
	if name == "" {
		name = declaredEncoding(text)
	}
	if name == "" {
		if utf8.ValidString(text) {
			return text, utf8Name
		}
		name = westernName
	}
	return decodeAs(text, name), name
}

// DecodeXML is [Decode] for XML, which is UTF-8 unless something says otherwise.
func DecodeXML(body []byte, contentType string) (text, encodingName string) {
	text, name := cutByteOrderMark(string(body))
	name = cmp.Or(name, charsetOf(contentType))
	if declared := xmlDeclaration().FindStringSubmatch(text); name == "" && declared != nil {
		name = EncodingName(declared[1])
	}
	name = cmp.Or(name, utf8Name)
	return decodeAs(text, name), name
}

// DecodeText gives the text of a script, a style sheet or a response. Its
// encoding is the first of: a byte order mark, the content type's charset,
// fallbackEncoding, and UTF-8.
func DecodeText(body []byte, contentType, fallbackEncoding string) string {
	text, marked := cutByteOrderMark(string(body))
	return decodeAs(text, cmp.Or(marked, charsetOf(contentType), EncodingName(fallbackEncoding), utf8Name))
}

func cutByteOrderMark(raw string) (rest, encodingName string) {
	switch {
	case strings.HasPrefix(raw, "\xef\xbb\xbf"):
		return raw[3:], utf8Name
	case strings.HasPrefix(raw, "\xfe\xff"):
		return raw[2:], "UTF-16BE"
	case strings.HasPrefix(raw, "\xff\xfe"):
		return raw[2:], "UTF-16LE"
	}
	return raw, ""
}

func decodeAs(raw, name string) string {
	if name == utf8Name && utf8.ValidString(raw) {
		return raw
	}
	encoding, _ := charset.Lookup(name)
	text, _ := encoding.NewDecoder().String(raw) // bad bytes become U+FFFD, not errors
	return text
}

// EncodingName spells an encoding as the Encoding standard does; "" if the label is unknown.
func EncodingName(label string) string {
	switch _, name := charset.Lookup(label); {
	case name == "shift_jis":
		return "Shift_JIS"
	case name == "big5":
		return "Big5"
	case name == "gb18030", name == "macintosh", name == "replacement", strings.HasPrefix(name, "windows-"), strings.HasPrefix(name, "x-"):
		return name
	default:
		return strings.ToUpper(name)
	}
}

var (
	charsetParameter = lazy.Regexp(`(?i)charset\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s;]+))`)
	xmlDeclaration   = lazy.Regexp(`^<\?xml[^>]*?encoding\s*=\s*["']([^"'>]*)["']`)
)

// charsetOf is as lenient as a meta's content needs, where the type may be missing.
func charsetOf(contentType string) string {
	if match := charsetParameter().FindStringSubmatch(contentType); match != nil {
		return EncodingName(match[1] + match[2] + match[3])
	}
	return ""
}

// declaredEncoding finds the encoding that a document names in a meta or an XML declaration.
func declaredEncoding(raw string) string {
	name := metaEncoding(raw, false)
	if name == "" {
		name = metaEncoding(raw[:min(len(raw), 1024)], true)
	}
	if match := xmlDeclaration().FindStringSubmatch(raw[:min(len(raw), 1024)]); name == "" && match != nil {
		name = EncodingName(match[1])
	}
	switch name {
	case "UTF-16BE", "UTF-16LE": // It could not have been read, if that were so.
		return utf8Name
	case "x-user-defined":
		return westernName
	}
	return name
}

// metaEncoding looks through the head however long it is, as Chromium does, and further if asked.
func metaEncoding(raw string, pastHead bool) string {
	for t := range skimTags(raw, false) {
		switch t.tag {
		case atom.Meta:
			name := EncodingName(t.keyword("charset"))
			if name == "" && dom.TrimSpace(t.keyword("http-equiv")) == "content-type" {
				name = charsetOf(t.keyword("content"))
			}
			if name != "" {
				return name
			}
		case atom.Script, atom.Noscript, atom.Style, atom.Link, atom.Object, atom.Title, atom.Base:
		default:
			if !pastHead && !t.starts(atom.Html) && !t.starts(atom.Head) {
				return ""
			}
		}
	}
	return ""
}
