package intl

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/intl/cldr"
	"github.com/hesod/hesod/engine/js/intl/langtag"
)

// weekdays are the values of the fw keyword, from Sunday as both 0 and 7.
var weekdays = []string{"sun", "mon", "tue", "wed", "thu", "fri", "sat", "sun"}

func (in *Intl) defineLocale(namespace *goja.Object) {
	c := defineClass(in, namespace, "Locale", in.newLocale)
	method := func(name string, f func(langtag.Tag) any) {
		c.method(name, 0, func(t langtag.Tag, _ goja.FunctionCall) any { return f(t) })
	}
	method("toString", func(t langtag.Tag) any { return t.String() })
	method("maximize", func(t langtag.Tag) any { return c.instance(t.Maximize()) })
	method("minimize", func(t langtag.Tag) any { return c.instance(t.Minimize()) })
	c.getter("language", func(t langtag.Tag) any { return t.Language })
	c.getter("script", func(t langtag.Tag) any { return optional(t.Script) })
	c.getter("region", func(t langtag.Tag) any { return optional(t.Region) })
	c.getter("variants", func(t langtag.Tag) any { return optional(strings.Join(t.Variants, "-")) })
	c.getter("baseName", func(t langtag.Tag) any { return t.BaseName() })
	for _, keyword := range [][2]string{
		{"calendar", "ca"}, {"caseFirst", "kf"}, {"collation", "co"}, {"firstDayOfWeek", "fw"}, {"hourCycle", "hc"}, {"numberingSystem", "nu"},
	} {
		c.getter(keyword[0], func(t langtag.Tag) any {
			value, present := t.Keywords[keyword[1]]
			return only(present, value)
		})
	}
	c.getter("numeric", func(t langtag.Tag) any {
		value, present := t.Keywords["kn"]
		return present && value == ""
	})
	method("getHourCycles", func(t langtag.Tag) any {
		if cycle := t.Keywords["hc"]; cycle != "" {
			return []string{cycle}
		}
		return customs(t).HourCycles
	})
	method("getTimeZones", func(t langtag.Tag) any { return only(t.Region != "", cldr.Regions()[t.Region].TimeZones) })
	method("getTextInfo", func(t langtag.Tag) any {
		if slices.Contains(cldr.RightToLeft(), t.Maximize().Script) {
			return record{"direction", "rtl"}
		}
		return record{"direction", "ltr"}
	})
	method("getWeekInfo", func(t langtag.Tag) any {
		asked := 1 + slices.Index(weekdays[1:], t.Keywords["fw"])
		return record{"firstDay", cmp.Or(asked, customs(t).FirstDay), "weekend", customs(t).Weekend}
	})
}

// customs are those of the tag's likely region, or else of the world.
func customs(t langtag.Tag) cldr.Region {
	if region, ok := cldr.Regions()[t.Maximize().Region]; ok {
		return region
	}
	return cldr.Regions()["001"]
}

func (in *Intl) newLocale(name, optionsValue goja.Value) langtag.Tag {
	t, o := in.parseTag(name), in.coercedOptions(optionsValue)
	t.Language = cmp.Or(o.code("language", langtag.IsLanguage), t.Language)
	t.Script = cmp.Or(o.code("script", langtag.IsScript), t.Script)
	t.Region = cmp.Or(o.code("region", langtag.IsRegion), t.Region)
	if variants := o.code("variants", areVariants); variants != "" {
		t.Variants = strings.Split(variants, "-")
	}
	for _, keyword := range [][2]string{
		{"ca", o.code("calendar", langtag.IsValue)},
		{"co", o.code("collation", langtag.IsValue)},
		{"fw", weekdayOf(o.code("firstDayOfWeek", func(s string) bool { return langtag.IsValue(weekdayOf(s)) }))},
		{"hc", o.oneOf("hourCycle", hourCycles...)},
		{"kf", o.oneOf("caseFirst", "upper", "lower", "false")},
		{"kn", o.flag("numeric")},
		{"nu", o.code("numberingSystem", langtag.IsValue)},
	} {
		if keyword[1] != "" {
			t.SetKeyword(keyword[0], keyword[1])
		}
	}
	return in.parseName(t.String())
}

func areVariants(text string) bool {
	return !slices.ContainsFunc(strings.Split(text, "-"), func(s string) bool { return !langtag.IsVariant(s) })
}

func weekdayOf(option string) string {
	if day, err := strconv.Atoi(option); err == nil && len(option) == 1 && day < len(weekdays) {
		return weekdays[day]
	}
	return option
}
