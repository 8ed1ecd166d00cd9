package intl

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/intl/cldr"
	"github.com/hesod/hesod/engine/js/intl/langtag"
	"github.com/hesod/hesod/engine/js/intl/number"
)

type numberFormat struct {
	locale *negotiated
	number.Format
}

func (in *Intl) defineNumberFormat(namespace *goja.Object) {
	c := defineClass(in, namespace, "NumberFormat", in.newNumberFormat)
	c.resolvedOptions(func(f *numberFormat) record {
		return slices.Concat(record{
			"locale", f.locale.tag.String(), "numberingSystem", f.NumberingSystem, "style", f.Style,
			"currency", optional(f.Currency), "currencyDisplay", optional(f.CurrencyDisplay), "currencySign", optional(f.CurrencySign),
			"unit", optional(f.Unit), "unitDisplay", optional(f.UnitDisplay),
		}, digitCounts(f.Digits), record{
			"useGrouping", cmp.Or(optional(f.UseGrouping), any(false)),
			"notation", f.Notation, "compactDisplay", optional(f.CompactDisplay), "signDisplay", f.SignDisplay,
		}, roundingOptions(f.Digits))
	})
	c.method("formatToParts", 1, func(f *numberFormat, call goja.FunctionCall) any { return f.Parts(in.decimal(call.Argument(0))) })
	c.boundMethod("format", 1, func(f *numberFormat, call goja.FunctionCall) any {
		return f.Parts(in.decimal(call.Argument(0))).String()
	})
	c.method("formatRange", 2, func(f *numberFormat, call goja.FunctionCall) any { return f.RangeParts(in.numberRange(call)).String() })
	c.method("formatRangeToParts", 2, func(f *numberFormat, call goja.FunctionCall) any { return f.RangeParts(in.numberRange(call)) })
}

func (in *Intl) newNumberFormat(locales, optionsValue goja.Value) *numberFormat {
	tags, o := in.requested(locales), in.coercedOptions(optionsValue)
	f := &numberFormat{locale: negotiate(tags, o)}
	f.Locale, f.NumberingSystem = f.locale.data, f.locale.numberingSystem(o)
	f.readStyle(o)
	f.Notation = o.notation()
	least, most := 0, 3
	if f.Style == "currency" && f.Notation == "standard" {
		least = cldr.CurrencyDigits(f.Currency)
		most = least
	} else if f.Style == "percent" {
		most = 0
	}
	f.Digits = o.digits(least, most, f.Notation)
	f.CompactDisplay = o.compactDisplay(f.Notation)
	f.UseGrouping = o.grouping(f.Notation)
	f.SignDisplay = o.choice("signDisplay", "auto", "never", "always", "exceptZero", "negative")
	return f
}

func (f *numberFormat) readStyle(o options) {
	f.Style = o.choice("style", "decimal", "percent", "currency", "unit")
	currency := strings.ToUpper(o.code("currency", langtag.IsCurrency))
	if f.Style == "currency" && currency == "" {
		panic(o.in.vm.NewTypeError("Currency code is required with currency style."))
	}
	display, sign := o.choice("currencyDisplay", "symbol", "code", "narrowSymbol", "name"), o.choice("currencySign", "standard", "accounting")
	unit := o.checked("unit", number.IsUnit)
	if f.Style == "unit" && unit == "" {
		panic(o.in.vm.NewTypeError("Unit is required with unit style."))
	}
	switch unitDisplay := o.choice("unitDisplay", "short", "narrow", "long"); f.Style {
	case "currency":
		f.Currency, f.CurrencyDisplay, f.CurrencySign = currency, display, sign
	case "unit":
		f.Unit, f.UnitDisplay = unit, unitDisplay
	}
}

func (o options) notation() string {
	return o.choice("notation", "standard", "scientific", "engineering", "compact")
}

func (o options) compactDisplay(notation string) string {
	if display := o.choice("compactDisplay", "short", "long"); notation == "compact" {
		return display
	}
	return ""
}

func (o options) grouping(notation string) string {
	usual := "auto"
	if notation == "compact" {
		usual = "min2"
	}
	value := o.get("useGrouping")
	switch {
	case value == nil:
		return usual
	case !value.ToBoolean():
		return ""
	case value.SameAs(o.in.vm.ToValue(true)):
		return "always"
	}
	switch s := text(value); s {
	case "true", "false":
		return usual
	case "min2", "auto", "always":
		return s
	default:
		panic(o.outOfRange("useGrouping", s))
	}
}

// decimal keeps every digit of a BigInt or a string: ECMA-402's ToIntlMathematicalValue.
func (in *Intl) decimal(value goja.Value) number.Decimal {
	if _, isObject := value.(*goja.Object); isObject {
		value = in.script("numeric", value)
	}
	if goja.IsBigInt(value) {
		d, _ := number.Parse(value.Export().(*big.Int).String())
		return d
	}
	n := value.ToFloat()
	if goja.IsString(value) && n != 0 && !math.IsInf(n, 0) && !math.IsNaN(n) {
		if d, ok := number.Parse(strings.TrimSpace(value.String())); ok {
			return d
		}
	}
	return number.FromFloat(n)
}

// requireEnds checks the arguments of a method that takes a range.
func (in *Intl) requireEnds(call goja.FunctionCall) {
	if goja.IsUndefined(call.Argument(0)) || goja.IsUndefined(call.Argument(1)) {
		panic(in.vm.NewTypeError("A range needs a start and an end"))
	}
}

func (in *Intl) numberRange(call goja.FunctionCall) (start, end number.Decimal) {
	in.requireEnds(call)
	if start, end = in.decimal(call.Argument(0)), in.decimal(call.Argument(1)); start.IsNaN() || end.IsNaN() {
		panic(in.rangeError("A range cannot start or end at NaN"))
	}
	return start, end
}
