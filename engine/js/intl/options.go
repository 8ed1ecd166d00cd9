package intl

import (
	"cmp"
	"math"
	"slices"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/internal/ascii"
)

// options reads the options argument of a constructor. Each read may run a getter, or throw.
type options struct {
	in     *Intl
	object *goja.Object // nil if there is none
}

// coercedOptions takes a primitive too, as the older constructors do.
func (in *Intl) coercedOptions(value goja.Value) options {
	if goja.IsUndefined(value) {
		return options{in: in}
	}
	return options{in, value.ToObject(in.vm)}
}

func (in *Intl) options(value goja.Value) options {
	if _, isObject := value.(*goja.Object); !isObject && !goja.IsUndefined(value) {
		panic(in.vm.NewTypeError("Incorrect options information provided"))
	}
	return in.coercedOptions(value)
}

// get returns nil for an option that is undefined.
func (o options) get(name string) goja.Value {
	if o.object == nil {
		return nil
	}
	if value := o.object.Get(name); !goja.IsUndefined(value) {
		return value
	}
	return nil
}

func (o options) outOfRange(name string, value any) *goja.Object {
	return o.in.rangeError("Value %v out of range for Intl options property %s", value, name)
}

// checked reads a string that valid accepts. It is empty if the option is undefined.
func (o options) checked(name string, valid func(string) bool) string {
	value := o.get(name)
	if value == nil {
		return ""
	}
	s := text(value)
	if !valid(s) {
		panic(o.outOfRange(name, s))
	}
	return s
}

// oneOf reads an option that has no default.
func (o options) oneOf(name string, allowed ...string) string {
	return o.checked(name, func(s string) bool { return slices.Contains(allowed, s) })
}

// choice reads an option whose default is the first of those allowed.
func (o options) choice(name string, allowed ...string) string {
	return cmp.Or(o.oneOf(name, allowed...), allowed[0])
}

// code reads a subtag or the like, in lower case.
func (o options) code(name string, shape func(string) bool) string {
	return ascii.Lower(o.checked(name, func(s string) bool { return shape(ascii.Lower(s)) }))
}

// flag reads a boolean as "true" or "false". It is empty if the option is undefined.
func (o options) flag(name string) string {
	switch value := o.get(name); {
	case value == nil:
		return ""
	case value.ToBoolean():
		return "true"
	}
	return "false"
}

func (o options) integer(name string, least, most, fallback int) int {
	return o.bounded(name, o.get(name), least, most, fallback)
}

// bounded checks the value of an option that was read earlier.
func (o options) bounded(name string, value goja.Value, least, most, fallback int) int {
	if value == nil {
		return fallback
	}
	n := value.ToFloat()
	if math.IsNaN(n) || n < float64(least) || n > float64(most) {
		panic(o.in.rangeError("%s value is out of range.", name))
	}
	return int(n)
}

// matcher checks localeMatcher. The best fit is lookup here.
func (o options) matcher() { o.oneOf("localeMatcher", "lookup", "best fit") }

func (o options) width(name string) string { return o.choice(name, "long", "short", "narrow") }
