package portmath

import "math"

// Above huge, x² ± 1 is as good as x².
const huge = 0x1p60

// Sinh returns the hyperbolic sine.
func Sinh(x float64) float64 {
	switch size := math.Abs(x); {
	case isTinyOrNaN(x):
		return x
	case size > saturated:
		return math.Copysign(scaledExp(exact(size), -1), x)
	default:
		m := expm1(size)
		return math.Copysign(m.add(m.div(m.add(one))).hi/2, x)
	}
}

// Cosh returns the hyperbolic cosine.
func Cosh(x float64) float64 {
	if x = math.Abs(x); x > saturated || math.IsNaN(x) {
		return scaledExp(exact(x), -1)
	}
	e := expm1(x).add(one)
	return e.add(one.div(e)).hi / 2
}

// Tanh returns the hyperbolic tangent.
func Tanh(x float64) float64 {
	if isTinyOrNaN(x) {
		return x
	}
	m := expm1(min(math.Abs(x+x), saturated))
	return math.Copysign(m.div(m.add(exact(2))).hi, x)
}

// area returns log(x + sqrt(x² + offset)).
func area(x, offset float64) float64 {
	w := exact(x)
	switch {
	case math.IsInf(x, 1):
		return x
	case x > huge:
		return log(w).add(ln2).hi
	}
	return log(w.add(w.mul(w).add(exact(offset)).sqrt())).hi
}

// Asinh returns the inverse hyperbolic sine.
func Asinh(x float64) float64 {
	if isTinyOrNaN(x * x) {
		return x
	}
	return math.Copysign(area(math.Abs(x), 1), x)
}

// Acosh returns the inverse hyperbolic cosine.
func Acosh(x float64) float64 {
	if x >= 1 {
		return area(x, -1)
	}
	return math.NaN()
}

// Atanh returns the inverse hyperbolic tangent.
func Atanh(x float64) float64 {
	switch {
	case isTinyOrNaN(x * x):
		return x
	case math.Abs(x) >= 1:
		return math.Atanh(x) // NaN or an infinity
	}
	return log(sum(1, x).div(sum(1, -x))).hi / 2
}
