package portmath

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"testing"
)

var functions = []struct {
	name        string
	ours, goOwn func(float64) float64
}{
	{"acos", Acos, math.Acos}, {"acosh", Acosh, math.Acosh}, {"asin", Asin, math.Asin}, {"asinh", Asinh, math.Asinh},
	{"atan", Atan, math.Atan}, {"atanh", Atanh, math.Atanh}, {"cbrt", Cbrt, math.Cbrt}, {"cos", Cos, math.Cos},
	{"cosh", Cosh, math.Cosh}, {"exp", Exp, math.Exp}, {"expm1", Expm1, math.Expm1}, {"log", Log, math.Log},
	{"log10", Log10, math.Log10}, {"log1p", Log1p, math.Log1p}, {"log2", Log2, math.Log2}, {"sin", Sin, math.Sin},
	{"sinh", Sinh, math.Sinh}, {"tan", Tan, math.Tan}, {"tanh", Tanh, math.Tanh},
	{"pow", func(x float64) float64 { return Pow(x, 1.3) }, func(x float64) float64 { return math.Pow(x, 1.3) }},
	{"pow odd", func(x float64) float64 { return Pow(x, 7) }, func(x float64) float64 { return math.Pow(x, 7) }},
	{"pow of", func(y float64) float64 { return Pow(0.7, y) }, func(y float64) float64 { return math.Pow(0.7, y) }},
	{"atan2", func(y float64) float64 { return Atan2(y, -3) }, func(y float64) float64 { return math.Atan2(y, -3) }},
	{"hypot", func(x float64) float64 { return Hypot(x, 3) }, func(x float64) float64 { return math.Hypot(x, 3) }},
}

func inputs() []float64 {
	all := []float64{math.NaN()}
	for _, x := range []float64{0, 1, 0.5, 1e-300, 1e-17, 700, 1e22, math.MaxFloat64, math.Inf(1)} {
		all = append(all, x, -x)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		all = append(all, math.Ldexp(float64(random.Int64N(1<<53)-1<<52), random.IntN(50)-67))
	}
	return all
}

func TestNearGoMath(t *testing.T) {
	for _, f := range functions {
		for _, x := range inputs() {
			got, want := f.ours(x), f.goOwn(x)
			near := got == want || math.Abs(got-want) <= 1e-11*math.Abs(want)
			if math.IsNaN(got) != math.IsNaN(want) || !math.IsNaN(got) && (!near || math.Signbit(got) != math.Signbit(want)) {
				t.Errorf("%s(%v) = %v, want about %v", f.name, x, got, want)
			}
		}
	}
}

// A recorded session replays only while these bits stay the same, on every machine.
func TestBitsArePinned(t *testing.T) {
	digest := fnv.New64a()
	for _, f := range functions {
		for _, x := range inputs() {
			if y := f.ours(x); !math.IsNaN(y) {
				digest.Write(binary.BigEndian.AppendUint64(nil, math.Float64bits(y)))
			}
		}
	}
	if got := digest.Sum64(); got != 0x4ac7b9b3453b3839 {
		t.Errorf("digest %#x", got)
	}
}

func BenchmarkFunctions(b *testing.B) {
	for _, f := range functions {
		b.Run(f.name, func(b *testing.B) {
			for b.Loop() {
				f.ours(0.7)
			}
		})
	}
}
