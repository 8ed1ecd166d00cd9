package intl

import (
	"cmp"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/intl/collation"
	"github.com/hesod/hesod/engine/js/intl/langtag"
)

type collator struct {
	locale *negotiated
	usage  string
	collation.Options
	order *collation.Order
}

func (in *Intl) defineCollator(namespace *goja.Object) {
	c := defineClass(in, namespace, "Collator", in.newCollator)
	c.resolvedOptions(func(c *collator) record {
		return record{
			"locale", c.locale.tag.String(), "usage", c.usage, "sensitivity", c.Sensitivity, "ignorePunctuation", c.IgnorePunctuation,
			"collation", cmp.Or(c.Collation, "default"), "numeric", c.Numeric, "caseFirst", c.CaseFirst,
		}
	})
	c.boundMethod("compare", 2, func(c *collator, call goja.FunctionCall) any {
		return c.order.Compare(text(call.Argument(0)), text(call.Argument(1)))
	})
}

func (in *Intl) newCollator(locales, optionsValue goja.Value) *collator {
	tags, o := in.requested(locales), in.coercedOptions(optionsValue)
	c := &collator{usage: o.choice("usage", "sort", "search"), locale: negotiate(tags, o)}
	c.Locale = c.locale.data
	c.Collation = c.locale.keyword("co", o.code("collation", langtag.IsValue), func(name string) bool {
		return c.usage == "sort" && collation.Has(c.Locale, name)
	})
	c.Numeric = c.locale.keyword("kn", o.flag("numeric"), func(s string) bool { return s == "true" || s == "false" }) == "true"
	c.CaseFirst = cmp.Or(c.locale.keyword("kf", o.oneOf("caseFirst", "upper", "lower", "false"), func(s string) bool {
		return s == "upper" || s == "lower" || s == "false"
	}), "false")
	c.Sensitivity = o.choice("sensitivity", "variant", "base", "accent", "case")
	c.IgnorePunctuation = o.flag("ignorePunctuation") == "true"

	// Pages pass options to localeCompare at every comparison of a sort.
	if c.order = in.orders[c.Options]; c.order == nil {
		c.order = collation.New(c.Options)
		in.orders[c.Options] = c.order
	}
	return c
}
