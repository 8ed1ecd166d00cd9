package intl

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/intl/number"
)

type pluralRules struct {
	locale *negotiated
	kind   string
	*number.Format
}

func (in *Intl) definePluralRules(namespace *goja.Object) {
	c := defineClass(in, namespace, "PluralRules", func(locales, optionsValue goja.Value) *pluralRules {
		tags, o := in.requested(locales), in.coercedOptions(optionsValue)
		p := &pluralRules{locale: negotiate(tags, o), kind: o.choice("type", "cardinal", "ordinal")}
		p.Format = number.Plain(p.locale.data, "latn")
		p.Notation = o.notation()
		p.CompactDisplay = o.compactDisplay(p.Notation)
		p.Digits = o.digits(0, 3, p.Notation)
		return p
	})
	c.resolvedOptions(func(p *pluralRules) record {
		return slices.Concat(
			record{"locale", p.locale.tag.String(), "type", p.kind, "notation", p.Notation, "compactDisplay", optional(p.CompactDisplay)},
			digitCounts(p.Digits), record{"pluralCategories", p.Locale.Plurals().Categories[p.kind]}, roundingOptions(p.Digits))
	})
	c.method("select", 1, func(p *pluralRules, call goja.FunctionCall) any { return p.category(in.decimal(call.Argument(0))) })
	c.method("selectRange", 2, func(p *pluralRules, call goja.FunctionCall) any {
		start, end := in.numberRange(call)
		return number.PluralOfRange(p.Locale, p.category(start), p.category(end))
	})
}

func (p *pluralRules) category(d number.Decimal) string {
	if p.kind == "ordinal" {
		return p.Ordinal(d)
	}
	return p.Plural(d)
}
