package portmath

import "math"

// Constant expressions are exact in Go, which gives the low halves.
var (
	ln2  = wide{math.Ln2, math.Ln2 - 0x1.62e42fefa39efp-1}
	ln10 = wide{math.Ln10, math.Ln10 - 0x1.26bb1bbb55516p+1}

	expm1Series = factorialSeries(1, 1, 18)
)

// Beyond expLimit, e^x overflows or vanishes; beyond saturated, e^-x is lost beside e^x.
const (
	expLimit  = 800
	saturated = 50
)

// reducedExp returns m and n such that e^x = (1 + m) × 2^n.
func reducedExp(x wide) (wide, int) {
	n := math.Round(x.hi / math.Ln2)
	r := x.sub(ln2.mul(exact(n)))
	return expm1Series.at(r).mul(r), int(n)
}

// scaledExp returns e^x × 2^shift.
func scaledExp(x wide, shift int) float64 {
	switch {
	case math.IsNaN(x.hi):
		return x.hi
	case x.hi > expLimit:
		return math.Inf(1)
	case x.hi < -expLimit:
		return 0
	}
	m, n := reducedExp(x)
	return math.Ldexp(m.add(one).hi, n+shift)
}

// expm1 is for |x| up to saturated.
func expm1(x float64) wide {
	m, n := reducedExp(exact(x))
	if n == 0 {
		return m
	}
	return m.add(one).scale(n).sub(one)
}

// log is for positive, finite x.
func log(x wide) wide {
	fraction, n := math.Frexp(x.hi)
	if fraction < math.Sqrt2/2 {
		n--
	}
	x = x.scale(-n)
	s := x.sub(one).div(x.add(one))
	half := oddSeries.at(s.mul(s)).mul(s)
	return half.add(half).add(ln2.mul(exact(float64(n))))
}

func logarithm(x float64, base wide) float64 {
	if x > 0 && !math.IsInf(x, 1) {
		return log(exact(x)).div(base).hi
	}
	return math.Log(x) // NaN or an infinity
}

// Exp returns e^x.
func Exp(x float64) float64 { return scaledExp(exact(x), 0) }

// Expm1 returns e^x - 1.
func Expm1(x float64) float64 {
	switch {
	case isTinyOrNaN(x):
		return x
	case math.Abs(x) > saturated:
		return Exp(x) - 1
	}
	return expm1(x).hi
}

// Log returns the natural logarithm.
func Log(x float64) float64 { return logarithm(x, one) }

// Log2 returns the binary logarithm.
func Log2(x float64) float64 { return logarithm(x, ln2) }

// Log10 returns the decimal logarithm.
func Log10(x float64) float64 { return logarithm(x, ln10) }

// Log1p returns the natural logarithm of 1 + x.
func Log1p(x float64) float64 {
	switch {
	case isTinyOrNaN(x):
		return x
	case x <= -1 || math.IsInf(x, 1):
		return Log(1 + x)
	}
	return log(sum(1, x)).hi
}

// Pow returns x^y, with JavaScript's special cases.
func Pow(x, y float64) float64 {
	integer := y == math.Trunc(y)
	switch {
	case math.IsNaN(y), math.Abs(x) == 1 && math.IsInf(y, 0):
		return math.NaN()
	case y == 2:
		return x * x
	case x == 0, y == 0, math.IsNaN(x), math.IsInf(x, 0), math.IsInf(y, 0):
		return math.Pow(x, y) // 0, 1, NaN or an infinity
	case x < 0 && !integer:
		return math.NaN()
	case x < 0 && math.Mod(y, 2) != 0:
		return -Pow(-x, y)
	case integer && y > 0 && y <= 64 && math.Abs(x) < 0x1p15 && math.Abs(x) > 0x1p-14:
		return smallPower(exact(x), int(y))
	}
	l := log(exact(math.Abs(x)))
	if rough := float64(l.hi * y); math.Abs(rough) > expLimit {
		return Exp(rough)
	}
	return scaledExp(l.mul(exact(y)), 0)
}

// smallPower multiplies, which is faster and gets exact ties right.
func smallPower(x wide, n int) float64 {
	result := one
	for ; n > 1; n /= 2 {
		if n%2 == 1 {
			result = result.mul(x)
		}
		x = x.mul(x)
	}
	return result.mul(x).hi
}

// Cbrt returns the cube root.
func Cbrt(x float64) float64 {
	if x == 0 || math.IsNaN(x) || math.IsInf(x, 0) {
		return x
	}
	return math.Copysign(scaledExp(log(exact(math.Abs(x))).div(exact(3)), 0), x)
}

// Hypot returns the square root of the sum of squares.
func Hypot(sides ...float64) float64 {
	var longest float64
	for _, side := range sides {
		longest = math.Max(longest, math.Abs(side)) // an infinity wins over NaN
	}
	if longest == 0 || math.IsNaN(longest) || math.IsInf(longest, 0) {
		return longest
	}
	_, n := math.Frexp(longest)
	var squares wide
	for _, side := range sides {
		scaled := exact(math.Ldexp(side, -n))
		squares = squares.add(scaled.mul(scaled))
	}
	return math.Ldexp(squares.sqrt().hi, n)
}
