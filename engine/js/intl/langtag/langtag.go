// Package langtag reads and writes Unicode locale identifiers, such as
// zh-Hant-TW-u-nu-hanidec, as ECMA-402 does. x/text's parser will not serve: it
// accepts what the standard refuses, and refuses subtags that are not registered.
package langtag

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/hesod/hesod/engine/js/intl/cldr"
	"github.com/hesod/hesod/internal/ascii"
)

// Tag is a locale identifier in canonical form.
type Tag struct {
	Language, Script, Region string
	Variants                 []string
	// Keywords are those of the -u- extension. One that is just "true" is empty.
	Keywords map[string]string

	attributes []string
	extensions map[string]string // the others, by their letters
}

const (
	letters      = "abcdefghijklmnopqrstuvwxyz"
	digits       = "0123456789"
	alphanumeric = letters + digits
)

func spelled(subtag, alphabet string, shortest, longest int) bool {
	return shortest <= len(subtag) && len(subtag) <= longest && strings.Trim(subtag, alphabet) == ""
}

// IsLanguage reports whether a subtag in lower case has the shape of a language.
func IsLanguage(s string) bool { return spelled(s, letters, 2, 8) && len(s) != 4 }

// IsScript reports whether a subtag in lower case has the shape of a script.
func IsScript(s string) bool { return spelled(s, letters, 4, 4) }

// IsRegion reports whether a subtag in lower case has the shape of a region.
func IsRegion(s string) bool { return spelled(s, letters, 2, 2) || spelled(s, digits, 3, 3) }

// IsVariant reports whether a subtag in lower case has the shape of a variant.
func IsVariant(s string) bool {
	return spelled(s, alphanumeric, 5, 8) || spelled(s, alphanumeric, 4, 4) && s[0] <= '9'
}

// IsCurrency reports whether a code in lower case has the shape of ISO 4217's.
func IsCurrency(s string) bool { return spelled(s, letters, 3, 3) }

// IsValue reports whether text in lower case can be the value of a keyword.
func IsValue(text string) bool {
	return !slices.ContainsFunc(strings.Split(text, "-"), func(s string) bool { return !spelled(s, alphanumeric, 3, 8) })
}

type subtags []string

// take removes and returns the first subtag, if it has the shape.
func (s *subtags) take(shape func(string) bool) (subtag string) {
	if len(*s) > 0 && shape((*s)[0]) {
		subtag, *s = (*s)[0], (*s)[1:]
	}
	return subtag
}

func (s *subtags) takeAll(shape func(string) bool) (list subtags) {
	for subtag := s.take(shape); subtag != ""; subtag = s.take(shape) {
		list = append(list, subtag)
	}
	return list
}

func sized(shortest, longest int) func(string) bool {
	return func(s string) bool { return spelled(s, alphanumeric, shortest, longest) }
}

// Parse reads a tag, and reports whether it is well formed.
func Parse(text string) (t Tag, ok bool) {
	rest := subtags(strings.Split(ascii.Lower(text), "-"))
	t.Language, t.Script, t.Region = rest.take(IsLanguage), rest.take(IsScript), strings.ToUpper(rest.take(IsRegion))
	if t.Script != "" {
		t.Script = strings.ToUpper(t.Script[:1]) + t.Script[1:]
	}
	t.Variants = rest.takeAll(IsVariant)
	slices.Sort(t.Variants)
	if t.Language == "" || len(slices.Compact(t.Variants)) != len(t.Variants) {
		return t, false
	}
	t.Keywords, t.extensions = map[string]string{}, map[string]string{}
	for len(rest) > 0 {
		letter, shortest := rest.take(sized(1, 1)), 2
		if letter == "x" {
			shortest = 1
		}
		body := rest.takeAll(sized(shortest, 8))
		if _, repeated := t.extensions[letter]; repeated || letter == "" || body == nil || letter == "u" && !t.readKeywords(body) {
			return t, false
		}
		t.extensions[letter] = strings.Join(body, "-")
	}
	delete(t.extensions, "u")
	t.replaceAliases()
	return t, true
}

func (t *Tag) readKeywords(rest subtags) bool {
	t.attributes = slices.Compact(slices.Sorted(slices.Values(rest.takeAll(IsValue))))
	for len(rest) > 0 {
		key := rest.take(func(s string) bool { return s[1] > '9' })
		if key == "" {
			return false
		}
		value := strings.Join(rest.takeAll(IsValue), "-")
		if _, repeated := t.Keywords[key]; !repeated {
			t.SetKeyword(key, value)
		}
	}
	return true
}

// SetKeyword adds or replaces a keyword of a parsed tag.
func (t *Tag) SetKeyword(key, value string) {
	if value == "true" {
		value = ""
	}
	t.Keywords[key] = value
}

func (t *Tag) replaceAliases() {
	if _, current := cldr.Find(t.BaseName()); current {
		return // without loading the aliases
	}
	languages, regions := cldr.Aliases()
	t.Region = cmp.Or(regions[t.Region], t.Region)
	if alias, ok := languages[t.Language]; ok {
		modern, _ := Parse(alias)
		t.Language, t.Script, t.Region = modern.Language, cmp.Or(t.Script, modern.Script), cmp.Or(t.Region, modern.Region)
	}
}

func join(subtags ...string) string {
	return strings.Join(slices.DeleteFunc(subtags, func(s string) bool { return s == "" }), "-")
}

// BaseName is the tag without its extensions.
func (t Tag) BaseName() string {
	return join(t.Language, t.Script, t.Region, strings.Join(t.Variants, "-"))
}

func (t Tag) String() string {
	unicode := strings.Join(t.attributes, "-")
	for _, key := range slices.Sorted(maps.Keys(t.Keywords)) {
		unicode = join(unicode, key, t.Keywords[key])
	}
	text := t.BaseName()
	for _, letter := range strings.Split(digits+"abcdefghijklmnopqrstuvwyzx", "") {
		body := t.extensions[letter]
		if letter == "u" {
			body = unicode
		}
		if body != "" {
			text = join(text, letter, body)
		}
	}
	return text
}

// Maximize adds the likely language, script and region.
func (t Tag) Maximize() Tag {
	known, err := language.Raw.Parse(join(t.Language, t.Script, t.Region))
	if err != nil {
		return t
	}
	base, _ := known.Base()
	script, _ := known.Script()
	region, _ := known.Region()
	if script.String() != "Zzzz" && region.String() != "ZZ" {
		t.Language, t.Script, t.Region = base.String(), script.String(), cmp.Or(t.Region, region.String())
	}
	return t
}

// Minimize removes what Maximize would add.
func (t Tag) Minimize() Tag {
	full := t.Maximize()
	for _, kept := range [...]struct{ script, region string }{{}, {region: full.Region}, {script: full.Script}} {
		short := full
		short.Script, short.Region = kept.script, kept.region
		if short.Maximize().BaseName() == full.BaseName() {
			return short
		}
	}
	return full
}

// Lookup drops subtags from the end of t until there is data for what is left.
func (t Tag) Lookup() (name string, data cldr.Locale, ok bool) {
	for name = t.BaseName(); ; {
		if data, ok = cldr.Find(name); ok {
			return name, data, true
		}
		last := strings.LastIndexByte(name, '-')
		if last < 0 {
			return "", "", false
		}
		name = name[:last]
	}
}
