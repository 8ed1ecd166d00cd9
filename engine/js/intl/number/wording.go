package number

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/hesod/hesod/engine/js/intl/cldr"
)

const per = "-per-"

// IsUnit reports whether Format can write a unit: a simple one, or one per another.
func IsUnit(unit string) bool {
	top, bottom, compound := strings.Cut(unit, per)
	return slices.Contains(cldr.Values("unit"), top) && (!compound || slices.Contains(cldr.Values("unit"), bottom))
}

// hasPercentSign reports whether a percentage is written with an affix. No
// pattern has both that and a compact suffix, so it may be a unit instead.
func (f *Format) hasPercentSign() bool {
	return (f.Style == "percent" || f.Unit == "percent" && f.UnitDisplay != "long") && f.Notation != "compact"
}

// unit is the one to write as wording, if any.
func (f *Format) unit() string {
	switch {
	case f.hasPercentSign():
		return ""
	case f.Style == "percent":
		return "percent"
	}
	return f.Unit
}

// worded puts the unit or the currency's name around an amount of a plural category.
func (f *Format) worded(category string, amount cldr.Parts) (parts cldr.Parts) {
	if category == "" {
		return amount
	}
	for part := range f.wording(category).Parts() {
		switch {
		case part.Type == "0":
			parts.Add(amount...)
		case part.Type == "1":
			name := f.Locale.Currencies().Codes[f.Currency].Names.For(category)
			parts.Add(cldr.Part{Type: "currency", Value: cmp.Or(name, f.Currency)})
		case f.Style == "currency":
			parts.Add(part)
		default:
			name := strings.TrimFunc(part.Value, isBlank)
			before, after, _ := strings.Cut(part.Value, name)
			parts.Add(literal(before), cldr.Part{Type: "unit", Value: name}, literal(after))
		}
	}
	return parts
}

func (f *Format) wording(category string) cldr.Pattern {
	if f.Style == "currency" {
		return f.Locale.Currencies().Wording.For(category)
	}
	units := f.Locale.Units(cmp.Or(f.UnitDisplay, "short"))
	if forms, ok := units.Wordings[f.unit()]; ok {
		return forms.For(category)
	}
	top, bottom, _ := strings.Cut(f.unit(), per)
	return units.Per[bottom].With("0", units.Wordings[top].For(category))
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Bidi_Control, r) }

func literal(text string) cldr.Part { return cldr.Part{Type: cldr.Literal, Value: text} }
