// Package portmath computes JavaScript's Math functions to the same bits on
// every processor.
//
// Go's math package has assembly for some architectures, and on others the
// compiler fuses x*y + z into one rounding. Here every product that could be
// fused is rounded by an explicit conversion, and only operations that IEEE 754
// defines exactly are used. math.FMA is one: where the hardware lacks it, Go
// computes the same result in software.
//
// The work is done in about 100 bits, by plain series, so results are almost
// always the correctly rounded ones. V8's may differ from those in the last bit.
package portmath

import "math"

// wide is the unevaluated sum of two floats, where lo is below hi's last bit.
type wide struct{ hi, lo float64 }

var one = wide{1, 0}

func exact(x float64) wide { return wide{x, 0} }

// sum returns a + b without rounding.
func sum(a, b float64) wide {
	s := a + b
	fromB := s - a
	return wide{s, (a - (s - fromB)) + (b - fromB)}
}

// normal is sum where a is the larger.
func normal(a, b float64) wide {
	s := a + b
	return wide{s, b - (s - a)}
}

func (a wide) neg() wide { return wide{-a.hi, -a.lo} }

func (a wide) add(b wide) wide {
	high, low := sum(a.hi, b.hi), sum(a.lo, b.lo)
	high = normal(high.hi, high.lo+low.hi)
	return normal(high.hi, high.lo+low.lo)
}

func (a wide) sub(b wide) wide { return a.add(b.neg()) }

func (a wide) mul(b wide) wide {
	p := float64(a.hi * b.hi)
	return normal(p, math.FMA(a.hi, b.hi, -p)+(float64(a.hi*b.lo)+float64(a.lo*b.hi)))
}

func (a wide) div(b wide) wide {
	q := a.hi / b.hi
	return normal(q, a.sub(b.mul(exact(q))).hi/b.hi)
}

func (a wide) sqrt() wide {
	if a.hi == 0 {
		return a
	}
	root := exact(math.Sqrt(a.hi))
	return normal(root.hi, a.sub(root.mul(root)).hi/(root.hi+root.hi))
}

// scale multiplies by 2^n.
func (a wide) scale(n int) wide { return wide{math.Ldexp(a.hi, n), math.Ldexp(a.lo, n)} }

// series is a power series, lowest term first.
type series []wide

// wideTerms is how many leading terms need more than a float's precision, for
// the small arguments that the series here are given.
const wideTerms = 6

func (s series) at(x wide) wide {
	var tail float64
	for i := len(s) - 1; i >= wideTerms; i-- {
		tail = float64(tail*x.hi) + s[i].hi
	}
	total := exact(tail)
	for i := wideTerms - 1; i >= 0; i-- {
		total = total.mul(x).add(s[i])
	}
	return total
}

// factorialSeries has the terms 1/first!, 1/(first+step)!, and so on.
func factorialSeries(first, step, terms int) series {
	var s series
	for n, term := 0, one; len(s) < terms; n++ {
		if n >= first && (n-first)%step == 0 {
			s = append(s, term)
		}
		term = term.div(exact(float64(n + 1)))
	}
	return s
}

// oddSeries, in x², is atanh(x)/x; in -x² it is atan(x)/x.
var oddSeries = func() series {
	s := make(series, 18)
	for i := range s {
		s[i] = one.div(exact(float64(2*i + 1)))
	}
	return s
}()

// Below tiny, a function that starts as x + O(x²) rounds to x.
const tiny = 0x1p-60

func isTinyOrNaN(x float64) bool { return math.Abs(x) < tiny || math.IsNaN(x) }
