package intl

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/intl/datetime"
	"github.com/hesod/hesod/engine/js/intl/langtag"
)

// gregorian is the only calendar. A request for another falls back to it.
const gregorian = "gregory"

var hourCycles = []string{"h11", "h12", "h23", "h24"}

type dateTimeFormat struct {
	locale *negotiated
	datetime.Format
}

// halves selects the date, the time or both.
type halves struct{ date, time bool }

var dateOnly, timeOnly, dateAndTime = halves{date: true}, halves{time: true}, halves{true, true}

func (in *Intl) defineDateTimeFormat(namespace *goja.Object) {
	c := defineClass(in, namespace, "DateTimeFormat", func(locales, options goja.Value) *dateTimeFormat {
		return in.newDateTimeFormat(locales, options, dateAndTime, dateOnly)
	})
	c.resolvedOptions((*dateTimeFormat).resolvedOptions)
	c.method("formatToParts", 1, func(f *dateTimeFormat, call goja.FunctionCall) any { return f.Parts(in.instant(call.Argument(0))) })
	c.boundMethod("format", 1, func(f *dateTimeFormat, call goja.FunctionCall) any {
		return f.Parts(in.instant(call.Argument(0))).String()
	})
	c.method("formatRange", 2, func(f *dateTimeFormat, call goja.FunctionCall) any { return f.RangeParts(in.dateRange(call)).String() })
	c.method("formatRangeToParts", 2, func(f *dateTimeFormat, call goja.FunctionCall) any { return f.RangeParts(in.dateRange(call)) })
}

// newDateTimeFormat adds the default fields unless the options name one of those required.
func (in *Intl) newDateTimeFormat(locales, optionsValue goja.Value, required, defaults halves) *dateTimeFormat {
	tags, o := in.requested(locales), in.coercedOptions(optionsValue)
	f := &dateTimeFormat{locale: negotiate(tags, o)}
	f.locale.keyword("ca", o.code("calendar", langtag.IsValue), func(name string) bool { return name == gregorian })
	f.Locale, f.NumberingSystem = f.locale.data, f.locale.numberingSystem(o)
	f.readHourCycle(o)
	f.Zone = time.UTC
	if value := o.get("timeZone"); value != nil {
		name := text(value)
		if f.Zone = datetime.Zone(name); f.Zone == nil {
			panic(in.rangeError("Invalid time zone specified: %s", name))
		}
	}
	f.readFields(o)
	o.oneOf("formatMatcher", "basic", "best fit")
	f.DateStyle, f.TimeStyle = o.oneOf("dateStyle", "full", "long", "medium", "short"), o.oneOf("timeStyle", "full", "long", "medium", "short")
	switch {
	case f.DateStyle == "" && f.TimeStyle == "":
		f.addDefaults(required, defaults)
	case f.Fields != datetime.Fields{}:
		panic(in.vm.NewTypeError("dateStyle and timeStyle cannot be used with the options of single fields"))
	case f.DateStyle != "" && !required.date:
		panic(in.vm.NewTypeError("Invalid option : dateStyle"))
	case f.TimeStyle != "" && !required.time:
		panic(in.vm.NewTypeError("Invalid option : timeStyle"))
	}
	return f
}

func (f *dateTimeFormat) readHourCycle(o options) {
	switch twelve, cycle := o.flag("hour12"), o.oneOf("hourCycle", hourCycles...); twelve {
	case "true":
		f.HourCycle = "h12"
	case "false":
		f.HourCycle = "h23"
	default:
		asked := f.locale.keyword("hc", cycle, func(name string) bool { return slices.Contains(hourCycles, name) })
		f.HourCycle = cmp.Or(asked, f.Locale.Dates().HourCycle)
	}
}

func (f *dateTimeFormat) readFields(o options) {
	for i := range f.Fields {
		switch field := datetime.Field(i); field {
		case datetime.Weekday, datetime.Era, datetime.DayPeriod:
			f.Fields[i] = o.oneOf(field.String(), "narrow", "short", "long")
		case datetime.Month:
			f.Fields[i] = o.oneOf("month", "2-digit", "numeric", "narrow", "short", "long")
		case datetime.FractionalSecond:
			if count := o.integer("fractionalSecondDigits", 1, 3, 0); count > 0 {
				f.Fields[i] = strconv.Itoa(count)
			}
		case datetime.TimeZoneName:
			f.Fields[i] = o.oneOf("timeZoneName", "short", "long", "shortOffset", "longOffset", "shortGeneric", "longGeneric")
		default:
			f.Fields[i] = o.oneOf(field.String(), "2-digit", "numeric")
		}
	}
}

func (f *dateTimeFormat) addDefaults(required, defaults halves) {
	fields := &f.Fields
	hasDate := cmp.Or(fields[datetime.Weekday], fields[datetime.Year], fields[datetime.Month], fields[datetime.Day]) != ""
	hasTime := cmp.Or(fields[datetime.DayPeriod:datetime.TimeZoneName]...) != ""
	if required.date && hasDate || required.time && hasTime {
		return
	}
	if defaults.date {
		fields[datetime.Year], fields[datetime.Month], fields[datetime.Day] = "numeric", "numeric", "numeric"
	}
	if defaults.time {
		fields[datetime.Hour], fields[datetime.Minute], fields[datetime.Second] = "numeric", "numeric", "numeric"
	}
}

func (f *dateTimeFormat) resolvedOptions() record {
	resolved := record{
		"locale", f.locale.tag.String(), "calendar", gregorian, "numberingSystem", f.NumberingSystem, "timeZone", f.Zone.String(),
		"hourCycle", only(f.HasHour(), f.HourCycle), "hour12", only(f.HasHour(), f.HourCycle == "h11" || f.HourCycle == "h12"),
	}
	if f.DateStyle != "" || f.TimeStyle != "" {
		return append(resolved, "dateStyle", optional(f.DateStyle), "timeStyle", optional(f.TimeStyle))
	}
	for i, width := range f.Resolved() {
		if count, err := strconv.Atoi(width); err == nil {
			resolved = append(resolved, "fractionalSecondDigits", count)
		} else {
			resolved = append(resolved, datetime.Field(i).String(), optional(width))
		}
	}
	return resolved
}

// instant reads a date or a number of milliseconds. Undefined is now.
func (in *Intl) instant(value goja.Value) time.Time {
	const latest = 8.64e15
	if goja.IsUndefined(value) {
		return in.intrinsics.Now()
	}
	milliseconds := value.ToFloat()
	if math.IsNaN(milliseconds) || math.Abs(milliseconds) > latest {
		panic(in.rangeError("Invalid time value"))
	}
	return time.UnixMilli(int64(milliseconds))
}

func (in *Intl) dateRange(call goja.FunctionCall) (start, end time.Time) {
	in.requireEnds(call)
	return in.instant(call.Argument(0)), in.instant(call.Argument(1))
}
