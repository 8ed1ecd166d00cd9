package bind

import (
	"math"

	"github.com/dop251/goja"
)

// Call is one use of a member. Args is valid only during the call.
type Call struct {
	*Realm
	This goja.Value
	Args []goja.Value
	// NewTarget is set in a constructor.
	NewTarget *goja.Object
}

// Arg is argument i, or undefined.
func (c Call) Arg(i int) goja.Value {
	if i < len(c.Args) && c.Args[i] != nil {
		return c.Args[i]
	}
	return goja.Undefined()
}

// Has reports whether argument i was given and is not undefined.
func (c Call) Has(i int) bool { return !goja.IsUndefined(c.Arg(i)) }

// String converts argument i as a DOMString.
func (c Call) String(i int) string { return c.Text(c.Arg(i)) }

// StringOr is String, with a value for undefined and null.
func (c Call) StringOr(i int, fallback string) string {
	if IsNullish(c.Arg(i)) {
		return fallback
	}
	return c.String(i)
}

// Bool converts argument i as a boolean.
func (c Call) Bool(i int) bool { return c.Arg(i).ToBoolean() }

// Float converts argument i as an unrestricted double.
func (c Call) Float(i int) float64 { return c.Arg(i).ToFloat() }

// Int converts argument i as a long, which wraps around.
func (c Call) Int(i int) int { return int(int32(c.Uint(i))) }

// Uint converts argument i as an unsigned long, which wraps around.
func (c Call) Uint(i int) int {
	f := c.Float(i)
	if 0 <= f && f < 1<<32 {
		return int(f)
	}
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return 0
	}
	return int(uint32(int64(math.Mod(f, 1<<32))))
}

// Option is a member of the dictionary that is argument i, or nil if it is missing or undefined.
func (c Call) Option(i int, name string) goja.Value {
	if dictionary, ok := c.Arg(i).(*goja.Object); ok {
		if value := dictionary.Get(name); value != nil && !goja.IsUndefined(value) {
			return value
		}
	}
	return nil
}

// Flag is a boolean Option.
func (c Call) Flag(i int, name string) bool {
	value := c.Option(i, name)
	return value != nil && value.ToBoolean()
}

// Callback is argument i, which must be a function.
func (c Call) Callback(i int) goja.Value {
	if _, ok := goja.AssertFunction(c.Arg(i)); !ok {
		panic(c.VM.NewTypeError("parameter %d is not of type 'Function'.", i+1))
	}
	return c.Arg(i)
}

// Arg gives the T that argument i shows; typeName is for the TypeError when it shows none.
func Arg[T any](c Call, i int, typeName string) T {
	value, ok := Unwrap[T](c.Realm, c.Arg(i))
	if !ok {
		panic(c.VM.NewTypeError("parameter %d is not of type '%s'.", i+1, typeName))
	}
	return value
}

// NullableArg is Arg, with the zero T for undefined and null.
func NullableArg[T any](c Call, i int, typeName string) (value T) {
	if IsNullish(c.Arg(i)) {
		return value
	}
	return Arg[T](c, i, typeName)
}

// Text converts any value as a DOMString.
func (r *Realm) Text(v goja.Value) string {
	if _, ok := v.(*goja.Symbol); ok {
		panic(r.VM.NewTypeError("Cannot convert a Symbol value to a string"))
	}
	return v.String()
}

// Finite converts any value as a double, which is neither NaN nor infinite.
func (r *Realm) Finite(v goja.Value) float64 {
	f := v.ToFloat()
	if math.IsNaN(f) || math.IsInf(f, 0) {
		panic(r.VM.NewTypeError("The provided double value is non-finite."))
	}
	return f
}

// With is the same call with other arguments, to convert a value that came from a dictionary or a list.
func (c Call) With(args ...goja.Value) Call {
	c.Args = args
	return c
}
