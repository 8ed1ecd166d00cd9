package reflected

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
)

// ParseInt reads the integer that text starts with, by HTML's rules. One too large for an int is the largest.
func ParseInt(text string) (int, bool) {
	text = strings.TrimLeftFunc(text, dom.IsSpace)
	start := 0
	if text != "" && (text[0] == '-' || text[0] == '+') {
		start = 1
	}
	end := len(text) - len(strings.TrimLeft(text[start:], "0123456789"))
	value, _ := strconv.Atoi(text[:end])
	return value, end > start
}

var floatPrefix = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?`)
})

// ParseFloat reads the number that text starts with, by HTML's rules.
func ParseFloat(text string) (float64, bool) {
	value, err := strconv.ParseFloat(floatPrefix().FindString(dom.TrimSpace(text)), 64)
	if value == 0 {
		value = 0 // HTML has no negative zero
	}
	return value, err == nil
}

// integerFrom reads an integer of at least lowest that fits a long, or else fallback.
func integerFrom(lowest, fallback int) func(*dom.Node, string, bool) any {
	return func(_ *dom.Node, text string, _ bool) any {
		if value, ok := ParseInt(text); ok && lowest <= value && value <= math.MaxInt32 {
			return value
		}
		return fallback
	}
}

// unsignedFrom writes an unsigned long of at least lowest that fits a long, or else fallback.
func unsignedFrom(lowest, fallback int) func(bind.Call) (string, bool) {
	return func(c bind.Call) (string, bool) {
		value := c.Uint(0)
		if value < lowest || value > math.MaxInt32 {
			value = fallback
		}
		return strconv.Itoa(value), true
	}
}

// Int is a long.
func Int(property string, fallback int, attr ...string) bind.Member {
	return mirror(property, attr, integerFrom(math.MinInt32, fallback),
		func(c bind.Call) (string, bool) { return strconv.Itoa(c.Int(0)), true })
}

// NonNegativeInt is a long that reads as -1 by default and refuses negative values, as maxLength does.
func NonNegativeInt(property string, attr ...string) bind.Member {
	return mirror(property, attr, integerFrom(0, -1), func(c bind.Call) (string, bool) {
		value := c.Int(0)
		if value < 0 {
			c.Check(dom.Throw("IndexSizeError", "The value provided (%d) is negative.", value))
		}
		return strconv.Itoa(value), true
	})
}

// Uint is an unsigned long.
func Uint(property string, fallback int, attr ...string) bind.Member {
	return mirror(property, attr, integerFrom(0, fallback), unsignedFrom(0, fallback))
}

// PositiveUint is an unsigned long for which zero means fallback, as rows is.
func PositiveUint(property string, fallback int, attr ...string) bind.Member {
	return mirror(property, attr, integerFrom(1, fallback), unsignedFrom(1, fallback))
}

// ClampedUint is an unsigned long that is read within bounds, as colSpan is.
func ClampedUint(property string, fallback, lowest, highest int, attr ...string) bind.Member {
	return mirror(property, attr, func(_ *dom.Node, text string, _ bool) any {
		if value, ok := ParseInt(text); ok && value >= 0 {
			return min(max(value, lowest), highest)
		}
		return fallback
	}, unsignedFrom(0, fallback))
}

// Float is a double.
func Float(property string, fallback float64, attr ...string) bind.Member {
	return mirror(property, attr, func(_ *dom.Node, text string, _ bool) any {
		if value, ok := ParseFloat(text); ok {
			return value
		}
		return fallback
	}, func(c bind.Call) (string, bool) { return c.VM.ToValue(c.Finite(c.Arg(0))).String(), true })
}
