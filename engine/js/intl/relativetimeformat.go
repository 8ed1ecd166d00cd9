package intl

import (
	"math"
	"strings"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/intl/cldr"
	"github.com/hesod/hesod/engine/js/intl/number"
)

type relativeTimeFormat struct {
	locale         *negotiated
	amounts        *number.Format
	style, numeric string
}

func (in *Intl) defineRelativeTimeFormat(namespace *goja.Object) {
	c := defineClass(in, namespace, "RelativeTimeFormat", func(locales, optionsValue goja.Value) *relativeTimeFormat {
		tags, o := in.requested(locales), in.coercedOptions(optionsValue)
		locale := negotiate(tags, o)
		return &relativeTimeFormat{locale, number.Plain(locale.data, locale.numberingSystem(o)), o.width("style"), o.choice("numeric", "always", "auto")}
	})
	c.resolvedOptions(func(f *relativeTimeFormat) record {
		return record{"locale", f.locale.tag.String(), "style", f.style, "numeric", f.numeric, "numberingSystem", f.amounts.NumberingSystem}
	})
	c.method("format", 2, func(f *relativeTimeFormat, call goja.FunctionCall) any {
		parts, _ := in.relativeTime(f, call)
		return parts.String()
	})
	c.method("formatToParts", 2, func(f *relativeTimeFormat, call goja.FunctionCall) any {
		parts, unit := in.relativeTime(f, call)
		records := make([]record, len(parts))
		for i, part := range parts {
			records[i] = record{"type", part.Type, "value", part.Value, "unit", only(part.Type != cldr.Literal, unit)}
		}
		return records
	})
}

func (in *Intl) relativeTime(f *relativeTimeFormat, call goja.FunctionCall) (parts cldr.Parts, unit string) {
	n, unit := call.Argument(0).ToFloat(), strings.TrimSuffix(text(call.Argument(1)), "s")
	if math.IsNaN(n) || math.IsInf(n, 0) {
		panic(in.rangeError("Value need to be finite number for Intl.RelativeTimeFormat"))
	}
	words, ok := f.locale.data.RelativeTimes(f.style)[unit]
	if !ok {
		panic(in.rangeError("Invalid unit argument for format() '%s'", unit))
	}
	for count, phrase := range words.Phrases {
		if f.numeric == "auto" && float64(count) == n {
			return cldr.Parts{{Type: cldr.Literal, Value: phrase}}, unit
		}
	}
	forms, amount := words.Future, number.FromFloat(math.Abs(n))
	if math.Signbit(n) {
		forms = words.Past
	}
	for part := range forms.For(f.amounts.Plural(amount)).Parts() {
		if part.Type == cldr.Literal {
			parts.Add(part)
		} else {
			parts.Add(f.amounts.Parts(amount)...)
		}
	}
	return parts, unit
}
