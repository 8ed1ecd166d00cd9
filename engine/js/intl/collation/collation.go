// Package collation orders strings as Intl.Collator does. x/text does the
// comparing. The options that it lacks or gets wrong are had by rewriting the
// strings first, or by comparing their case apart from their letters.
package collation

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/hesod/hesod/engine/js/intl/cldr"
)

// Options are those of an Intl.Collator, checked and with their defaults.
type Options struct {
	Locale                     cldr.Locale
	Collation                  string // empty for the locale's usual one
	Sensitivity, CaseFirst     string
	Numeric, IgnorePunctuation bool
}

// Has reports whether a locale has a collation beside its usual one.
func Has(locale cldr.Locale, collation string) bool {
	switch locale.Language() + " " + collation {
	case "de phonebk", "zh pinyin", "zh stroke":
		return true
	}
	return false
}

// Order compares strings. It belongs to one goroutine.
type Order struct {
	options Options
	first   []*unicode.RangeTable
	// steps are tried until one tells the strings apart.
	steps []func(a, b string) int
}

// New returns the order that the options describe.
func New(o Options) *Order {
	name := o.Locale.Language() + "-u"
	switch {
	case o.Collation == "stroke", o.Collation == "" && o.Locale == "zh-TW":
		name = "zh-Hant-u"
	case o.Collation == "phonebk":
		name += "-co-phonebk"
	}
	level := func(n string) func(a, b string) int {
		return collate.New(language.Make(name + "-ks-level" + n)).CompareString
	}
	order := &Order{options: o, first: firstScripts(o.Locale)}
	switch {
	case o.Sensitivity == "base":
		order.steps = append(order.steps, level("1"))
	case o.Sensitivity == "accent":
		order.steps = append(order.steps, level("2"))
	case o.Sensitivity == "case":
		order.steps = append(order.steps, level("1"), order.compareCase)
	case o.CaseFirst == "upper":
		order.steps = append(order.steps, level("2"), order.compareCase, level("3"))
	default:
		order.steps = append(order.steps, level("3"))
	}
	return order
}

// firstScripts are those whose letters a locale puts before all others.
func firstScripts(locale cldr.Locale) []*unicode.RangeTable {
	switch locale.Language() {
	case "ar":
		return []*unicode.RangeTable{unicode.Arabic}
	case "hi":
		return []*unicode.RangeTable{unicode.Devanagari}
	case "ja":
		return []*unicode.RangeTable{unicode.Latin, unicode.Hiragana, unicode.Katakana, unicode.Han}
	case "ko":
		return []*unicode.RangeTable{unicode.Hangul, unicode.Han}
	case "ru":
		return []*unicode.RangeTable{unicode.Cyrillic}
	case "zh":
		return []*unicode.RangeTable{unicode.Han}
	}
	return nil
}

// Compare returns -1, 0 or 1.
func (o *Order) Compare(a, b string) int {
	a, b = o.rewrite(a), o.rewrite(b)
	for _, compare := range o.steps {
		if result := compare(a, b); result != 0 {
			return result
		}
	}
	return 0
}

func (o *Order) rewrite(s string) string {
	if o.options.Numeric {
		s = prefixNumbers(s)
	}
	if o.first == nil && !o.options.IgnorePunctuation {
		return s
	}
	const beforeEveryLetter = '9'
	var out strings.Builder
	for _, r := range s {
		if o.options.IgnorePunctuation && (unicode.IsPunct(r) || unicode.IsSpace(r)) {
			continue
		}
		if unicode.IsLetter(r) && unicode.In(r, o.first...) {
			out.WriteRune(beforeEveryLetter)
		}
		out.WriteRune(r)
	}
	return out.String()
}

// compareCase orders strings of the same letters by the first that differs in case.
func (o *Order) compareCase(a, b string) int {
	marks := func(s string) string {
		return strings.TrimRight(strings.Map(func(r rune) rune {
			switch {
			case unicode.IsUpper(r):
				return '1'
			case unicode.IsLetter(r):
				return '0'
			}
			return -1
		}, s), "0")
	}
	if o.options.CaseFirst == "upper" {
		a, b = b, a
	}
	return strings.Compare(marks(a), marks(b))
}

// prefixNumbers writes each run of digits after its length, so that longer ones come later.
func prefixNumbers(s string) string {
	const digits = "0123456789"
	var out strings.Builder
	for start := strings.IndexAny(s, digits); start >= 0; start = strings.IndexAny(s, digits) {
		rest := strings.TrimLeft(s[start:], digits)
		number := strings.TrimLeft(s[start:len(s)-len(rest)], "0")
		fmt.Fprintf(&out, "%s%04d%s", s[:start], len(number), number)
		s = rest
	}
	return out.String() + s
}
