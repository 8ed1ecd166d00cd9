package scrub

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
)

const (
	tailSize   = 4
	filterBits = 16
	// stride is how far apart a scan for long patterns looks.
	stride = 8
)

// index matches many patterns in one pass. Secrets are learned while it is in
// use, so it is a hash of each pattern's last bytes, which grows in constant
// time where an automaton would have to be built again.
type index struct {
	patterns map[string]pattern
	// lengths has, for each tail, the lengths of the patterns that end in it.
	lengths map[uint32][]int
	tails   filter
	// nearEnds has each four bytes that end within a stride of a pattern's end.
	nearEnds filter
	// hasTiny says that some pattern is shorter than a tail.
	hasTiny bool
	// shortest is the length of the shortest pattern. Peeling only shortens a text, so a shorter one holds none.
	shortest int
}

// pattern is one spelling of a secret.
type pattern struct {
	secret *Secret
	// spell writes the stand-in likewise.
	spell func(string) string
	// least is the reach that this spelling has even if its secret is common.
	least reach
}

// filter is a set of four bytes at a time, which may seem to have more than it was given.
type filter [1 << filterBits / 64]uint64

func filterSlot(four uint32) (word uint32, bit uint64) {
	hash := four * 2654435761 >> (32 - filterBits)
	return hash / 64, 1 << (hash % 64)
}

func (f *filter) add(four uint32) {
	word, bit := filterSlot(four)
	f[word] |= bit
}

func (f *filter) has(four uint32) bool {
	word, bit := filterSlot(four)
	return f[word]&bit != 0
}

func fourBefore(text []byte, end int) uint32 {
	return binary.BigEndian.Uint32(text[end-tailSize : end])
}

func (x *index) add(text string, p pattern) {
	if x.patterns == nil {
		x.patterns, x.lengths = map[string]pattern{}, map[uint32][]int{}
	}
	if _, taken := x.patterns[text]; text == "" || taken && text != p.secret.Value {
		return
	}
	x.patterns[text] = p
	if x.shortest == 0 || len(text) < x.shortest {
		x.shortest = len(text)
	}
	if len(text) < tailSize {
		x.hasTiny = true
		return
	}
	ending := []byte(text[max(0, len(text)-(stride-1+tailSize)):])
	tail := fourBefore(ending, len(ending))
	if !slices.Contains(x.lengths[tail], len(text)) {
		x.lengths[tail] = append(x.lengths[tail], len(text))
	}
	x.tails.add(tail)
	for end := tailSize; end <= len(ending); end++ {
		x.nearEnds.add(fourBefore(ending, end))
	}
}

// scan reports every place where a pattern stands. A tiny one must end a word.
func (x *index) scan(text []byte, report func(start, end int, p pattern)) {
	if x.shortest >= stride-1+tailSize {
		x.scanLong(text, report)
		return
	}
	var tail uint32
	for i, c := range text {
		end := i + 1
		tail = tail<<8 | uint32(c)
		if x.tails.has(tail) {
			x.tryTail(text, tail, end, report)
		}
		if x.hasTiny && (end == len(text) || !isAlnum(text[end])) {
			for start := end - 1; start > end-tailSize; start-- {
				if start <= 0 || !isAlnum(text[start-1]) {
					x.try(text, start, end, report)
				}
			}
		}
	}
}

// scanLong is scan when no pattern is short. Wherever one stands, a stride then lands near its end.
func (x *index) scanLong(text []byte, report func(start, end int, p pattern)) {
	for at := tailSize; at <= len(text); at += stride {
		if !x.nearEnds.has(fourBefore(text, at)) {
			continue
		}
		for end := at; end < at+stride && end <= len(text); end++ {
			if tail := fourBefore(text, end); x.tails.has(tail) {
				x.tryTail(text, tail, end, report)
			}
		}
	}
}

func (x *index) tryTail(text []byte, tail uint32, end int, report func(start, end int, p pattern)) {
	for _, length := range x.lengths[tail] {
		x.try(text, end-length, end, report)
	}
}

func (x *index) try(text []byte, start, end int, report func(start, end int, p pattern)) {
	if start >= 0 {
		if p, found := x.patterns[string(text[start:end])]; found {
			report(start, end, p)
		}
	}
}

var (
	wideCharsets = []encoding.Encoding{
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	}
	legacyCharsets = slices.Concat(charmap.All, japanese.All, korean.All, simplifiedchinese.All, traditionalchinese.All)
)

func same(text string) string { return text }

func inCharset(charset encoding.Encoding) func(string) string {
	return func(text string) string {
		// A form sends what its charset lacks as character references.
		encoded, _ := encoding.HTMLEscapeUnsupported(charset.NewEncoder()).String(text)
		return encoded
	}
}

// addSpellings indexes the forms of a secret that peeling a text does not undo.
func (x *index) addSpellings(s *Secret) {
	add := func(spell func(string) string, least reach) {
		if spelled := spell(s.Value); spelled != s.Value { // or the value as it stands would get a respelled stand-in
			x.add(spelled, pattern{s, spell, least})
		}
	}
	x.add(s.Value, pattern{s, same, besideName})
	add(func(text string) string { return strings.ReplaceAll(text, " ", "+") }, besideName)
	add(func(text string) string { return strings.Join(strings.Fields(text), " ") }, besideName)
	// Peeling does not stop at a value that itself looks escaped.
	for v, changed := unescape([]byte(s.Value)); changed; v, changed = unescape(v.text) {
		x.add(string(v.text), pattern{s, same, besideName})
		x.add(strings.ReplaceAll(string(v.text), " ", "+"), pattern{s, same, besideName})
	}
	if reachOf(s.Value, Password) == anywhere {
		add(strings.ToLower, besideName)
		add(strings.ToUpper, besideName)
	} else if len(s.Value) >= tailSize {
		// Encoded, a common value is common no more.
		add(func(text string) string { return base64.RawStdEncoding.EncodeToString([]byte(text)) }, asWord)
		add(func(text string) string { return hex.EncodeToString([]byte(text)) }, asWord)
	}
	for _, charset := range wideCharsets {
		add(inCharset(charset), besideName)
	}
	if utf8.RuneCountInString(s.Value) == len(s.Value) {
		return
	}
	misread, _ := charmap.ISO8859_1.NewDecoder().String(s.Value) // as a header is read
	x.add(misread, pattern{s, same, besideName})
	for _, charset := range legacyCharsets {
		add(inCharset(charset), besideName)
	}
}
