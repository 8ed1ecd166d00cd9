package builtin

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
	"github.com/hesod/hesod/engine/js/portmath"
)

var unaryMath = []struct {
	name string
	f    func(float64) float64
}{
	{"acos", portmath.Acos}, {"acosh", portmath.Acosh}, {"asin", portmath.Asin}, {"asinh", portmath.Asinh},
	{"atan", portmath.Atan}, {"atanh", portmath.Atanh}, {"cbrt", portmath.Cbrt}, {"cos", portmath.Cos},
	{"cosh", portmath.Cosh}, {"exp", portmath.Exp}, {"expm1", portmath.Expm1}, {"log", portmath.Log},
	{"log10", portmath.Log10}, {"log1p", portmath.Log1p}, {"log2", portmath.Log2}, {"sin", portmath.Sin},
	{"sinh", portmath.Sinh}, {"tan", portmath.Tan}, {"tanh", portmath.Tanh},
}

// lazyMath replaces the functions of Math that Go computes differently on
// different processors.
func (b *Builtins) lazyMath() {
	object := b.global("Math")
	b.lazyGlobal("Math", func() *goja.Object {
		for _, unary := range unaryMath {
			b.method(object, unary.name, 1, func(call goja.FunctionCall) goja.Value {
				return b.vm.ToValue(unary.f(call.Argument(0).ToFloat()))
			})
		}
		b.method(object, "atan2", 2, b.binary(portmath.Atan2))
		b.method(object, "pow", 2, b.binary(portmath.Pow))
		b.method(object, "hypot", 2, func(call goja.FunctionCall) goja.Value {
			sides := make([]float64, len(call.Arguments))
			for i, argument := range call.Arguments {
				sides[i] = argument.ToFloat()
			}
			return b.vm.ToValue(portmath.Hypot(sides...))
		})
		return object
	})
}

func (b *Builtins) binary(f func(x, y float64) float64) method {
	return func(call goja.FunctionCall) goja.Value {
		return b.vm.ToValue(f(call.Argument(0).ToFloat(), call.Argument(1).ToFloat()))
	}
}

// Negating twice is the conversion that ** applies to its operands.
var powerProgram = native.Program(`pow => (x, y) => {
	if (typeof x !== "number") x = -(-x);
	if (typeof y !== "number") y = -(-y);
	return typeof x === "number" && typeof y === "number" ? pow(x, y) : x ** y;
}`)

// power returns the ** operator as a function.
func (b *Builtins) power() goja.Value {
	return b.load(powerProgram, native.Function(b.vm, "pow", 2, b.binary(portmath.Pow)))
}
