package number

import (
	"strconv"
	"strings"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"github.com/hesod/hesod/engine/js/intl/cldr"
)

// Plural is the plural category of d as f would write it.
func (f *Format) Plural(d Decimal) string {
	r, exponent := f.scale(d)
	return f.category(plural.Cardinal, r, exponent)
}

// Ordinal is the category of d as a rank.
func (f *Format) Ordinal(d Decimal) string {
	r, exponent := f.scale(d)
	return f.category(plural.Ordinal, r, exponent)
}

// PluralOfRange is the category of a range whose ends have the given ones.
func PluralOfRange(locale cldr.Locale, start, end string) string {
	if category, ok := locale.Plurals().Ranges[start+" "+end]; ok {
		return category
	}
	return "other"
}

func (f *Format) category(rules *plural.Rules, r rounded, exponent int) string {
	if r.nan || r.infinite {
		return "other"
	}
	whole, fraction := rounded{r.shifted(exponent), r.places - exponent}.text(0)
	// This rule is newer than the tables of x/text.
	switch f.Locale.Language() {
	case "es", "fr", "it", "pt":
		millions := exponent == 0 && fraction == "" && strings.HasSuffix(whole, "000000")
		if rules == plural.Cardinal && (millions || exponent > 5) {
			return "many"
		}
	}
	trimmed := strings.TrimRight(fraction, "0")
	form := rules.MatchPlural(language.Make(f.Locale.Language()), operand(whole), len(fraction), len(trimmed), operand(fraction), operand(trimmed))
	return [...]string{plural.Other: "other", plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many"}[form]
}

// operand keeps what a rule can ask of a number: its last six digits, and whether there are more.
func operand(digits string) int {
	if digits = strings.TrimLeft(digits, "0"); len(digits) > 6 {
		digits = "1" + digits[len(digits)-6:]
	}
	n, _ := strconv.Atoi(digits)
	return n
}
