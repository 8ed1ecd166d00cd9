package number

import (
	"math/big"
	"strings"
)

// Digits is ECMA-402's digit options, resolved. With both a fraction and a
// significant limit, RoundingPriority chooses between their results.
type Digits struct {
	MinInteger                     int
	ByFraction, BySignificant      bool
	MinFraction, MaxFraction       int
	MinSignificant, MaxSignificant int
	RoundingIncrement              int
	RoundingMode, RoundingPriority string
	TrailingZeroDisplay            string
}

// rounded is a number and how many decimal places to show of it.
type rounded struct {
	Decimal
	places int
}

func (o Digits) round(d Decimal) rounded {
	if d.nan || d.infinite {
		return rounded{Decimal: d}
	}
	last := d.magnitude() - o.MaxSignificant + 1
	significant := o.BySignificant
	if o.BySignificant && o.ByFraction {
		significant = (last <= -o.MaxFraction) == (o.RoundingPriority == "morePrecision")
	}
	var r rounded
	if significant {
		r.Decimal = d.roundTo(last, 1, o.RoundingMode)
		r.places = o.MinSignificant - 1 - r.magnitude()
	} else {
		r = rounded{d.roundTo(-o.MaxFraction, o.RoundingIncrement, o.RoundingMode), o.MinFraction}
	}
	needed := len(r.digits) - r.point
	if needed <= 0 && o.TrailingZeroDisplay == "stripIfInteger" {
		r.places = 0
	}
	r.places = max(r.places, needed, 0)
	return r
}

// text returns the digits to show before and after the point.
func (r rounded) text(minInteger int) (whole, fraction string) {
	whole, fraction = r.split()
	return zeros(minInteger-len(whole)) + whole, fraction + zeros(r.places-len(fraction))
}

// roundTo rounds to a multiple of increment × 10^power.
func (d Decimal) roundTo(power, increment int, mode string) Decimal {
	exponent := d.point - len(d.digits)
	if d.digits == "" || exponent >= power && increment == 1 {
		return d
	}
	value, _ := new(big.Int).SetString(d.digits+zeros(exponent-power), 10)
	step := big.NewInt(int64(increment))
	unit, _ := new(big.Int).SetString(step.String()+zeros(power-exponent), 10)
	steps, rest := value.QuoRem(value, unit, new(big.Int))
	if rest.Sign() != 0 && roundsAway(mode, d.negative, rest.Lsh(rest, 1).Cmp(unit), steps.Bit(0) == 1) {
		steps.Add(steps, big.NewInt(1))
	}
	return d.withDigits(steps.Mul(steps, step).String(), power)
}

// roundsAway decides for an inexact number, whose remainder compares with a half as given.
func roundsAway(mode string, negative bool, againstHalf int, odd bool) bool {
	if strings.HasPrefix(mode, "half") && againstHalf != 0 {
		return againstHalf > 0
	}
	switch mode {
	case "ceil", "halfCeil":
		return !negative
	case "floor", "halfFloor":
		return negative
	case "halfEven":
		return odd
	}
	return mode == "expand" || mode == "halfExpand"
}
