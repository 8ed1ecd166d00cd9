package number

import (
	"math"
	"strconv"
	"strings"
)

// Decimal is an exact number: 0.digits × 10^point.
type Decimal struct {
	negative, nan, infinite bool

	digits string // with no zero at either end, so empty for zero
	point  int
}

// FromFloat takes the shortest digits that identify f, so 1.005 rounds up.
func FromFloat(f float64) Decimal {
	if math.IsNaN(f) {
		return Decimal{nan: true}
	}
	if math.IsInf(f, 0) {
		return Decimal{negative: f < 0, infinite: true}
	}
	d, _ := Parse(strconv.FormatFloat(f, 'e', -1, 64))
	return d
}

// Parse reads digits with an optional sign, point and exponent. The caller
// bounds the exponent, since formatting writes every digit.
func Parse(text string) (d Decimal, ok bool) {
	text, d.negative = strings.CutPrefix(strings.TrimPrefix(text, "+"), "-")
	mantissa, exponent, _ := strings.Cut(strings.ToLower(text), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	if strings.Trim(whole+fraction, "0123456789") != "" {
		return d, false
	}
	shift, _ := strconv.Atoi(exponent)
	return d.withDigits(whole+fraction, shift-len(fraction)), true
}

// IsNaN reports whether d is not a number.
func (d Decimal) IsNaN() bool { return d.nan }

// withDigits is integer × 10^exponent, with the sign of d.
func (d Decimal) withDigits(integer string, exponent int) Decimal {
	integer = strings.TrimLeft(integer, "0")
	if integer == "" {
		return Decimal{negative: d.negative}
	}
	return Decimal{negative: d.negative, digits: strings.TrimRight(integer, "0"), point: len(integer) + exponent}
}

// magnitude is the power of ten of the first digit.
func (d Decimal) magnitude() int {
	if d.digits == "" {
		return 0
	}
	return d.point - 1
}

func (d Decimal) shifted(places int) Decimal {
	if d.digits != "" {
		d.point += places
	}
	return d
}

// split returns the digits before and after the point. Either may be empty.
func (d Decimal) split() (whole, fraction string) {
	switch {
	case d.point <= 0:
		return "", zeros(-d.point) + d.digits
	case d.point >= len(d.digits):
		return d.digits + zeros(d.point-len(d.digits)), ""
	}
	return d.digits[:d.point], d.digits[d.point:]
}

func zeros(count int) string { return strings.Repeat("0", max(count, 0)) }
