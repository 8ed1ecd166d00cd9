package limits

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Unit is what a limit measures, and how its values are written.
type Unit struct {
	Name string
	// multiples are in rising order.
	multiples []multiple
}

type multiple struct {
	suffix string
	factor int64
}

var (
	count  = &Unit{"count", nil}
	size   = &Unit{"bytes", []multiple{{"B", 1}, {"KiB", kib}, {"MiB", mib}, {"GiB", gib}}}
	millis = &Unit{"milliseconds", []multiple{{"ms", 1}, {"s", second}, {"min", minute}, {"h", hour}}}
)

// format uses the largest multiple that is exact.
func (u *Unit) format(value int64) string {
	for _, m := range slices.Backward(u.multiples) {
		if value%m.factor == 0 {
			return strconv.FormatInt(value/m.factor, 10) + m.suffix
		}
	}
	return strconv.FormatInt(value, 10)
}

// parse reads a whole number and an optional suffix.
func (u *Unit) parse(text string) (value int64, ok bool) {
	suffix := strings.TrimLeft(text, "0123456789")
	value, err := strconv.ParseInt(strings.TrimSuffix(text, suffix), 10, 64)
	if err != nil || suffix == "" {
		return value, err == nil
	}
	for _, m := range u.multiples {
		if strings.EqualFold(suffix, m.suffix) && value <= math.MaxInt64/m.factor {
			return value * m.factor, true
		}
	}
	return 0, false
}
