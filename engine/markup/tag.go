package markup

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
)

// What a byte means inside a tag.
const (
	space = 1 << iota
	endsName
	endsAttrName
	endsValue
	// unusual bytes are changed when they are in a name.
	unusual
)

var classes = func() (table [256]uint8) {
	for _, c := range " \t\n\f\r" {
		table[c] = space | endsName | endsAttrName | endsValue
	}
	table['>'] = endsName | endsAttrName | endsValue
	table['/'] = endsName | endsAttrName
	table['='] = endsAttrName
	for _, c := range "\x00ABCDEFGHIJKLMNOPQRSTUVWXYZ" {
		table[c] = unusual
	}
	return table
}()

func skipSpace(s string, i int) int {
	for i < len(s) && classes[s[i]]&space != 0 {
		i++
	}
	return i
}

// readName reads the byte at from, whatever it is, and then up to one of the class stop.
func (z *tokenizer) readName(from int, stop uint8) (name string, end int) {
	s := z.text
	seen := classes[s[from]]
	for end = from + 1; end < len(s); end++ {
		class := classes[s[end]]
		if class&stop != 0 {
			break
		}
		seen |= class
	}
	if seen&unusual != 0 {
		return z.replaceNUL(dom.Lower(s[from:end])), end
	}
	return s[from:end], end
}

// readValue reads an attribute's value; end is the length of the text if it is unfinished.
func (z *tokenizer) readValue(from int) (value string, end int) {
	s := z.text
	if from < len(s) && (s[from] == '"' || s[from] == '\'') {
		length := strings.IndexByte(s[from+1:], s[from])
		if length < 0 {
			return "", len(s)
		}
		value, end = s[from+1:from+1+length], from+length+2
	} else {
		for end = from; end < len(s) && classes[s[end]]&endsValue == 0; {
			end++
		}
		value = s[from:end]
	}
	return z.replaceNUL(decodeReferences(value, true)), end
}

func (z *tokenizer) readTag(kind tokenKind, from int) int {
	s, t := z.text, &z.token
	name, i := z.readName(from, endsName)
	count := 0
	t.selfClosing = false
	for i = skipSpace(s, i); i < len(s) && s[i] != '>'; i = skipSpace(s, i) {
		if s[i] == '/' {
			i++
			t.selfClosing = i < len(s) && s[i] == '>'
			continue
		}
		if count == len(z.attrs) {
			batch := make([]dom.Attr, 2*count+min(len(s)/bytesPerNode+1, attrBatch))
			copy(batch, z.attrs)
			z.attrs = batch
		}
		attr := &z.attrs[count]
		count++
		attr.Name, i = z.readName(i, endsAttrName)
		attr.Value = ""
		if i = skipSpace(s, i); i < len(s) && s[i] == '=' {
			attr.Value, i = z.readValue(skipSpace(s, i+1))
		}
	}
	if i == len(s) {
		return 0
	}
	t.kind, t.tag, t.data, t.attrs = kind, lookUp(name), name, nil
	if count > 0 && kind == startTag {
		// The capacity is cut so that a new attribute cannot overwrite the next element's.
		t.attrs = dropRepeats(z.attrs[:count:count])
		if !z.skim {
			z.attrs = z.attrs[count:]
		}
	}
	return i + 1
}

const attrBatch = 168

func lookUp(name string) atom.Atom { return atom.Lookup([]byte(name)) }

// dropRepeats keeps the first attribute of each name.
func dropRepeats(attrs []dom.Attr) []dom.Attr {
	if len(attrs) < 24 && !hasRepeat(attrs) {
		return attrs
	}
	seen := make(map[string]bool, len(attrs))
	return slices.DeleteFunc(attrs, func(a dom.Attr) bool {
		repeated := seen[a.Name]
		seen[a.Name] = true
		return repeated
	})
}

func hasRepeat(attrs []dom.Attr) bool {
	for i := 1; i < len(attrs); i++ {
		for j := range i {
			if attrs[i].Name == attrs[j].Name {
				return true
			}
		}
	}
	return false
}
