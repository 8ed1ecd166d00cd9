package portmath

import (
	"math"
	"math/big"
	"sync"
)

var (
	halfPi = wide{math.Pi / 2, math.Pi/2 - 0x1.921fb54442d18p+0}

	sineSeries   = factorialSeries(1, 2, 12)
	cosineSeries = factorialSeries(0, 2, 12)
)

// halfPiRest is what halfPi leaves out.
const halfPiRest = math.Pi/2 - 0x1.921fb54442d18p+0 - 0x1.1a62633145c07p-54

// reduce returns r within ±π/4, and n modulo 4, such that x = r + n × π/2.
func reduce(x float64) (wide, int) {
	if math.Abs(x) > 0x1p30 {
		return reduceLarge(x)
	}
	n := exact(math.Round(x / halfPi.hi))
	r := exact(x).sub(n.mul(exact(halfPi.hi))).sub(n.mul(wide{halfPi.lo, halfPiRest}))
	return r, int(n.hi) & 3
}

// fixedBits is enough of π/2 to reduce the largest float.
const fixedBits = 1280

// fixedHalfPi is π/2 × 2^fixedBits, by Machin's formula.
var fixedHalfPi = sync.OnceValue(func() *big.Int {
	arccot := func(factor, x int64) *big.Int {
		total, power := new(big.Int), new(big.Int).Lsh(big.NewInt(factor), fixedBits)
		power.Quo(power, big.NewInt(x))
		for n := int64(1); power.Sign() != 0; n += 2 {
			total.Add(total, new(big.Int).Quo(power, big.NewInt(n)))
			power.Quo(power, big.NewInt(-x*x))
		}
		return total
	}
	return new(big.Int).Sub(arccot(8, 5), arccot(2, 239))
})

func reduceLarge(x float64) (wide, int) {
	fixed, _ := new(big.Float).SetMantExp(big.NewFloat(x), fixedBits).Int(nil)
	quarterPi := new(big.Int).Rsh(fixedHalfPi(), 1)
	n, r := new(big.Int).DivMod(fixed.Add(fixed, quarterPi), fixedHalfPi(), new(big.Int))
	rest := new(big.Float).SetInt(r.Sub(r, quarterPi))
	hi, _ := rest.SetMantExp(rest, -fixedBits).Float64()
	lo, _ := rest.Sub(rest, big.NewFloat(hi)).Float64()
	return wide{hi, lo}, int(n.And(n, big.NewInt(3)).Int64())
}

// sine returns sin(r + n × π/2).
func sine(r wide, n int) (result wide) {
	if square := r.mul(r).neg(); n&1 == 0 {
		result = sineSeries.at(square).mul(r)
	} else {
		result = cosineSeries.at(square)
	}
	if n&2 != 0 {
		return result.neg()
	}
	return result
}

func circular(x float64, f func(r wide, n int) wide) float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return math.NaN()
	}
	return f(reduce(x)).hi
}

// Sin returns the sine.
func Sin(x float64) float64 {
	if isTinyOrNaN(x) {
		return x
	}
	return circular(x, sine)
}

// Cos returns the cosine.
func Cos(x float64) float64 {
	return circular(x, func(r wide, n int) wide { return sine(r, n+1) })
}

// Tan returns the tangent.
func Tan(x float64) float64 {
	if isTinyOrNaN(x) {
		return x
	}
	return circular(x, func(r wide, n int) wide { return sine(r, n).div(sine(r, n+1)) })
}

// angle returns the direction of (x, y), for y ≥ 0 and a length near 1.
func angle(y, x wide) wide {
	switch {
	case x.hi < 0:
		return halfPi.add(halfPi).sub(angle(y, x.neg()))
	case y.hi > x.hi:
		return halfPi.sub(angle(x, y))
	}
	// Halving the angle twice makes the series short.
	t := y.div(x)
	for range 2 {
		t = t.div(one.add(one.add(t.mul(t)).sqrt()))
	}
	return oddSeries.at(t.mul(t).neg()).mul(t).mul(exact(4))
}

// Atan2 returns the direction of the point (x, y).
func Atan2(y, x float64) float64 {
	switch {
	case x == 0, y == 0, math.IsNaN(x), math.IsNaN(y), math.IsInf(x, 0), math.IsInf(y, 0):
		return math.Atan2(y, x) // NaN or a multiple of π/4
	case x > 0 && math.Abs(y/x) < tiny:
		return y / x
	}
	_, n := math.Frexp(max(math.Abs(x), math.Abs(y)))
	return math.Copysign(angle(exact(math.Abs(y)).scale(-n), exact(x).scale(-n)).hi, y)
}

// Atan returns the inverse tangent.
func Atan(x float64) float64 { return Atan2(x, 1) }

// otherLeg returns sqrt(1 - x²).
func otherLeg(x float64) wide { return sum(1, x).mul(sum(1, -x)).sqrt() }

// Asin returns the inverse sine.
func Asin(x float64) float64 {
	if isTinyOrNaN(x) {
		return x
	}
	return math.Copysign(angle(exact(math.Abs(x)), otherLeg(x)).hi, x)
}

// Acos returns the inverse cosine.
func Acos(x float64) float64 { return angle(otherLeg(x), exact(x)).hi }
