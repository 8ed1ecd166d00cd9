package intl

import (
	"slices"

	"github.com/hesod/hesod/engine/js/intl/number"
)

const (
	mostFractionDigits    = 100
	mostSignificantDigits = 21
)

// digits reads the options that NumberFormat and PluralRules share, given the
// usual counts of decimal places: ECMA-402's SetNumberFormatDigitOptions.
func (o options) digits(least, most int, notation string) (d number.Digits) {
	d.MinInteger = o.integer("minimumIntegerDigits", 1, mostSignificantDigits, 1)
	minFraction, maxFraction := o.get("minimumFractionDigits"), o.get("maximumFractionDigits")
	minSignificant, maxSignificant := o.get("minimumSignificantDigits"), o.get("maximumSignificantDigits")
	d.RoundingIncrement = o.integer("roundingIncrement", 1, 5000, 1)
	if !slices.Contains([]int{1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000, 2500, 5000}, d.RoundingIncrement) {
		panic(o.outOfRange("roundingIncrement", d.RoundingIncrement))
	}
	d.RoundingMode = o.choice("roundingMode", "halfExpand", "ceil", "floor", "expand", "trunc", "halfCeil", "halfFloor", "halfTrunc", "halfEven")
	d.RoundingPriority = o.choice("roundingPriority", "auto", "morePrecision", "lessPrecision")
	d.TrailingZeroDisplay = o.choice("trailingZeroDisplay", "auto", "stripIfInteger")
	if d.RoundingIncrement != 1 {
		most = least
	}

	hasSignificant, hasFraction := minSignificant != nil || maxSignificant != nil, minFraction != nil || maxFraction != nil
	d.BySignificant = hasSignificant || d.RoundingPriority != "auto"
	d.ByFraction = !hasSignificant && (hasFraction || notation != "compact") || d.RoundingPriority != "auto"
	if d.BySignificant {
		d.MinSignificant = o.bounded("minimumSignificantDigits", minSignificant, 1, mostSignificantDigits, 1)
		d.MaxSignificant = o.bounded("maximumSignificantDigits", maxSignificant, d.MinSignificant, mostSignificantDigits, mostSignificantDigits)
	}
	if d.ByFraction {
		d.MinFraction = o.bounded("minimumFractionDigits", minFraction, 0, mostFractionDigits, 0)
		d.MaxFraction = o.bounded("maximumFractionDigits", maxFraction, d.MinFraction, mostFractionDigits, max(most, d.MinFraction))
		if minFraction == nil {
			d.MinFraction = min(least, d.MaxFraction)
		}
	}
	if !d.BySignificant && !d.ByFraction { // compact: 1.2K, 12K, 123K
		d.BySignificant, d.ByFraction, d.MinSignificant, d.MaxSignificant, d.RoundingPriority = true, true, 1, 2, "morePrecision"
	}

	if d.RoundingIncrement != 1 && d.BySignificant {
		panic(o.in.vm.NewTypeError("roundingIncrement cannot be used with significant digits"))
	}
	if d.RoundingIncrement != 1 && d.MinFraction != d.MaxFraction {
		panic(o.in.rangeError("maximumFractionDigits value is out of range."))
	}
	return d
}

func digitCounts(d number.Digits) record {
	return record{
		"minimumIntegerDigits", d.MinInteger,
		"minimumFractionDigits", only(d.ByFraction, d.MinFraction), "maximumFractionDigits", only(d.ByFraction, d.MaxFraction),
		"minimumSignificantDigits", only(d.BySignificant, d.MinSignificant), "maximumSignificantDigits", only(d.BySignificant, d.MaxSignificant),
	}
}

func roundingOptions(d number.Digits) record {
	return record{
		"roundingIncrement", d.RoundingIncrement, "roundingMode", d.RoundingMode,
		"roundingPriority", d.RoundingPriority, "trailingZeroDisplay", d.TrailingZeroDisplay,
	}
}
