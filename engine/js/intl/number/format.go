// Package number writes numbers as Intl.NumberFormat does, and finds their plural
// categories. It works on exact decimals, so a BigInt or a string loses no digit.
//
// A formatted number has three layers: the digits, with any exponent; the affixes
// around them, which are the sign, a symbol and a compact suffix; and the wording
// of a unit or a currency's name around those.
package number

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/feature/plural"

	"github.com/hesod/hesod/engine/js/intl/cldr"
)

// Format is the options of an Intl.NumberFormat, checked and with their defaults.
type Format struct {
	Locale                                  cldr.Locale
	NumberingSystem, Style                  string
	Currency, CurrencyDisplay, CurrencySign string
	Unit, UnitDisplay                       string
	Notation, CompactDisplay                string
	UseGrouping                             string // empty for none
	SignDisplay                             string
	Digits
}

// Plain is the format of a locale without options.
func Plain(locale cldr.Locale, numberingSystem string) *Format {
	return &Format{
		Locale: locale, NumberingSystem: numberingSystem,
		Style: "decimal", Notation: "standard", UseGrouping: "auto", SignDisplay: "auto",
		Digits: Digits{MinInteger: 1, ByFraction: true, MaxFraction: 3, RoundingIncrement: 1, RoundingMode: "halfExpand"},
	}
}

// The indexes of cldr.Signs.
const (
	unsigned = iota
	minus
	plus
)

// layers is a number before its layers are put together.
type layers struct {
	digits   cldr.Parts
	signs    cldr.Signs
	sign     int
	category string // empty if there is no wording
}

// Parts formats d.
func (f *Format) Parts(d Decimal) cldr.Parts {
	l := f.layers(d)
	return f.worded(l.category, f.fill(l.signs[l.sign], l.digits))
}

func (f *Format) numbers() *cldr.Numbers { return f.Locale.Numbers(f.NumberingSystem) }

func (f *Format) layers(d Decimal) layers {
	if f.Style == "percent" {
		d = d.shifted(2)
	}
	r, exponent := f.scale(d)
	styleName, compactName := f.patternNames()
	if r.nan || r.infinite { // a code needs no space where there are no digits
		styleName = strings.TrimSuffix(styleName, "-code")
	}
	style := f.numbers().Styles[styleName]
	l := layers{digits: f.digits(r, style.OuterGroup), signs: style.Signs, sign: f.sign(r)}
	switch {
	case r.nan || r.infinite || f.Notation == "standard":
	case f.Notation != "compact":
		l.digits = f.withExponent(l.digits, exponent)
	case exponent != 0:
		forms := f.compact(compactName, r.magnitude()+exponent).Forms
		l.signs = forms.For(f.category(plural.Cardinal, r, 0))
		if exact, ok := forms["1"]; ok && r.digits == "1" && r.point == 1 && !r.negative {
			l.signs = exact
		}
	}
	if f.unit() != "" || f.CurrencyDisplay == "name" {
		l.category = f.category(plural.Cardinal, r, exponent)
	}
	return l
}

// scale rounds d, once it is divided by the power of ten that the notation takes out.
func (f *Format) scale(d Decimal) (r rounded, exponent int) {
	exponent = f.exponent(d.magnitude())
	r = f.round(d.shifted(-exponent))
	if r.digits == "" {
		return r, exponent
	}
	// Rounding may have carried into the next power, as from 999.9K to 1M.
	if carried := f.exponent(r.magnitude() + exponent); carried != exponent {
		return f.round(d.shifted(-carried)), carried
	}
	return r, exponent
}

func (f *Format) exponent(magnitude int) int {
	switch f.Notation {
	case "scientific":
		return magnitude
	case "engineering":
		return magnitude - (magnitude%3+3)%3
	case "compact":
		_, name := f.patternNames()
		return f.compact(name, magnitude).Exponent
	}
	return 0
}

func (f *Format) compact(name string, magnitude int) cldr.Compact {
	powers := f.numbers().Compact[name]
	return powers[max(0, min(magnitude, len(powers)-1))]
}

// patternNames returns the keys into cldr.Numbers' Styles and Compact.
func (f *Format) patternNames() (style, compact string) {
	switch {
	case f.hasPercentSign():
		return "percent", ""
	case f.Style != "currency" || f.CurrencyDisplay == "name":
		return "decimal", f.CompactDisplay
	}
	style = "currency"
	if f.CurrencySign == "accounting" {
		style = "accounting"
	}
	beside, _ := utf8.DecodeRuneInString(f.symbol())
	if strings.HasPrefix(string(f.numbers().Styles[style].Signs[unsigned]), "{currency}") {
		beside, _ = utf8.DecodeLastRuneInString(f.symbol())
	}
	if unicode.IsSymbol(beside) {
		return style, "currency"
	}
	return style + "-code", "currency-code"
}

func (f *Format) symbol() string {
	switch f.CurrencyDisplay {
	case "symbol":
		return cmp.Or(f.Locale.Currencies().Codes[f.Currency].Symbol, f.Currency)
	case "narrowSymbol":
		return cmp.Or(f.Locale.Currencies().Codes[f.Currency].Narrow, f.Currency)
	}
	return f.Currency
}

func (f *Format) sign(r rounded) int {
	zero := r.digits == "" && !r.infinite
	switch {
	case f.SignDisplay == "never", zero && (f.SignDisplay == "exceptZero" || f.SignDisplay == "negative"):
		return unsigned
	case r.negative:
		return minus
	case f.SignDisplay == "always" || f.SignDisplay == "exceptZero":
		return plus
	}
	return unsigned
}

func (f *Format) digits(r rounded, outerGroup int) (parts cldr.Parts) {
	const lastGroup = 3
	symbols := f.numbers()
	if r.nan {
		return cldr.Parts{{Type: "nan", Value: symbols.NaN}}
	}
	if r.infinite {
		return cldr.Parts{{Type: "infinity", Value: "∞"}}
	}
	whole, fraction := r.text(f.MinInteger)
	if f.groups(len(whole) - lastGroup) {
		for len(whole) > lastGroup {
			size := (len(whole)-lastGroup-1)%outerGroup + 1
			parts.Add(f.numeral("integer", whole[:size]), cldr.Part{Type: "group", Value: symbols.Group})
			whole = whole[size:]
		}
	}
	parts.Add(f.numeral("integer", whole))
	if fraction != "" {
		parts.Add(cldr.Part{Type: "decimal", Value: symbols.Decimal}, f.numeral("fraction", fraction))
	}
	return parts
}

// groups reports whether so many digits before the last group call for separators.
func (f *Format) groups(leading int) bool {
	switch f.UseGrouping {
	case "auto":
		return leading >= f.numbers().MinimumGrouping
	case "min2":
		return leading >= 2
	}
	return f.UseGrouping == "always"
}

func (f *Format) numeral(kind, digits string) cldr.Part {
	return cldr.Part{Type: kind, Value: cldr.Transliterate(digits, f.NumberingSystem)}
}

func (f *Format) withExponent(mantissa cldr.Parts, exponent int) cldr.Parts {
	pattern := f.numbers().Scientific[unsigned]
	if exponent < 0 {
		pattern, exponent = f.numbers().Scientific[minus], -exponent
	}
	return append(f.fill(pattern, mantissa), f.numeral("exponentInteger", strconv.Itoa(exponent)))
}

// fill puts a number and the currency's symbol into a pattern, and drops any other empty field.
func (f *Format) fill(pattern cldr.Pattern, number cldr.Parts) (parts cldr.Parts) {
	for part := range pattern.Parts() {
		switch part.Type {
		case "number":
			parts.Add(number...)
		case "currency":
			parts.Add(cldr.Part{Type: "currency", Value: f.symbol()})
		case "percentSign":
			if f.Style == "unit" {
				part.Type = "unit"
			}
			parts.Add(part)
		default:
			parts.Add(part)
		}
	}
	return parts
}
