package datetime

import (
	"strings"
	"time"

	"github.com/hesod/hesod/engine/js/intl/cldr"
)

// The largest difference between two dates, as an index into cldr's ranges.
const (
	byYear = iota
	byMonth
	byDay
	byHalfDay
	byHour
	byMinute
	bySecond
	noDifference
)

// RangeParts formats the time between two dates. If they read the same, it writes one.
func (f *Format) RangeParts(start, end time.Time) cldr.Parts {
	pattern := f.rangePattern(f.difference(start.In(f.Zone), end.In(f.Zone)))
	if !strings.Contains(string(pattern), "{>}") {
		pattern = f.pattern()
	}
	return f.fill(pattern, cldr.Shared, start, end)
}

func (f *Format) rangePattern(difference int) cldr.Pattern {
	ranges := f.Locale.DateRanges()
	whole, date, clock := f.keys()
	if patterns, ok := ranges[whole]; ok || difference == noDifference {
		if difference < len(patterns) {
			return patterns[difference]
		}
		return ""
	}
	if difference <= byDay {
		// Chromium does not pad the hour here, even when asked to.
		if unpadded := *f; f.Fields[Hour] != "" {
			unpadded.Fields[Hour] = "numeric"
			_, _, clock = unpadded.keys()
		}
		return ranges[date][difference].With("time", f.clockPattern(clock))
	}
	return ranges[date][byDay+1].With("time", ranges[clock][difference])
}

func (f *Format) difference(a, b time.Time) int {
	fields := func(t time.Time) [noDifference]int {
		second := t.Second()
		if f.Fields[FractionalSecond] != "" {
			second = second*1e3 + t.Nanosecond()/1e6
		}
		return [...]int{
			byYear: t.Year(), byMonth: int(t.Month()), byDay: t.Day(),
			byHalfDay: t.Hour() / 12, byHour: t.Hour(), byMinute: t.Minute(), bySecond: second,
		}
	}
	others := fields(b)
	for i, value := range fields(a) {
		if value != others[i] {
			return i
		}
	}
	return noDifference
}
