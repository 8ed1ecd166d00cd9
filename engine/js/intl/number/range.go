package number

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hesod/hesod/engine/js/intl/cldr"
)

// RangeParts formats the range between two numbers.
func (f *Format) RangeParts(from, to Decimal) cldr.Parts {
	start, end := f.layers(from), f.layers(to)
	startAffixes, endAffixes := start.signs[start.sign], end.signs[end.sign]
	if startAffixes == endAffixes && slices.Equal(start.digits, end.digits) {
		return sourced(cldr.Shared, f.worded(start.category, f.fill(f.approximate(start), start.digits)))
	}

	// Equal affixes are written once, unless they are a single character.
	shared := cldr.Pattern("{number}")
	if startAffixes == endAffixes && utf8.RuneCountInString(f.fill(startAffixes, nil).String()) > 1 {
		shared, startAffixes, endAffixes = startAffixes, shared, shared
	}
	separator := f.numbers().Range
	if (startAffixes != "{number}" || f.Notation == "scientific" || f.Notation == "engineering") && strings.TrimFunc(separator, isBlank) == separator {
		separator = " " + separator + " "
	}
	parts := f.fill(shared, slices.Concat(
		sourced(cldr.StartRange, f.fill(startAffixes, start.digits)),
		cldr.Parts{literal(separator)},
		sourced(cldr.EndRange, f.fill(endAffixes, end.digits)),
	))
	if start.category != "" {
		parts = f.worded(PluralOfRange(f.Locale, start.category, end.category), parts)
	}
	return sourced(cldr.Shared, parts)
}

// approximate puts the sign for "about" where a number's own sign goes.
func (f *Format) approximate(l layers) cldr.Pattern {
	about := cldr.Pattern("{approximatelySign:" + f.numbers().Approximately + "}")
	pattern := l.signs[l.sign]
	if l.sign == unsigned {
		return l.signs[plus].With("plusSign:+", about)
	}
	if signed := pattern.With("plusSign:+", about+"{plusSign:+}").With("minusSign:-", about+"{minusSign:-}"); signed != pattern {
		return signed
	}
	return about + pattern
}

// sourced gives a source to the parts that have none.
func sourced(source string, parts cldr.Parts) cldr.Parts {
	for i := range parts {
		parts[i].Source = cmp.Or(parts[i].Source, source)
	}
	return parts
}
