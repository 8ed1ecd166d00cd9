package webidl

import (
	"fmt"
	"math"
	"slices"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
)

// TextOption is a string member of the dictionary that is argument i, or fallback.
func TextOption(c bind.Call, i int, name, fallback string) string {
	if value := c.Option(i, name); value != nil {
		return c.Text(value)
	}
	return fallback
}

// EnumOption is TextOption for a member that must be one of allowed.
func EnumOption(c bind.Call, i int, name, fallback string, allowed ...string) string {
	value := c.Option(i, name)
	if value == nil {
		return fallback
	}
	text := c.Text(value)
	Require(c.Realm, slices.Contains(allowed, text), "The provided value '%s' is not a valid value of '%s'.", text, name)
	return text
}

// EnumArg is argument i, which must be one of allowed. The first is the default.
func EnumArg(c bind.Call, i int, allowed ...string) string {
	if !c.Has(i) {
		return allowed[0]
	}
	text := c.String(i)
	Require(c.Realm, slices.Contains(allowed, text), "The provided value '%s' is not a valid value of parameter %d.", text, i+1)
	return text
}

// Sequence calls each for the items of an iterable object.
func Sequence(r *bind.Realm, v goja.Value, each func(goja.Value)) {
	Require(r, IsIterable(v), "The provided value cannot be converted to a sequence.")
	r.VM.ForOf(v, func(item goja.Value) bool {
		each(item)
		return true
	})
}

// Strings converts a sequence of strings. The result is never nil.
func Strings(r *bind.Realm, v goja.Value) []string {
	list := []string{}
	Sequence(r, v, func(item goja.Value) { list = append(list, r.Text(item)) })
	return list
}

// IsIterable reports whether a union takes v for a sequence.
func IsIterable(v goja.Value) bool {
	object, ok := v.(*goja.Object)
	return ok && !bind.IsNullish(object.GetSymbol(goja.SymIterator))
}

// Pairs reads names and values from a sequence of pairs, or else from a record.
func Pairs(r *bind.Realm, v goja.Value) (pairs [][2]string) {
	object, ok := v.(*goja.Object)
	Require(r, ok, "The provided value is neither a sequence nor a record.")
	if !IsIterable(object) {
		for _, name := range object.Keys() {
			if value := object.Get(name); value != nil {
				pairs = append(pairs, [2]string{name, r.Text(value)})
			}
		}
		return pairs
	}
	Sequence(r, object, func(item goja.Value) {
		pair := Strings(r, item)
		Require(r, len(pair) == 2, "Sequence initializer must only contain pair elements.")
		pairs = append(pairs, [2]string(pair))
	})
	return pairs
}

// EnforceRange converts an unsigned integer that must not be above most, and throws where another would wrap around.
func EnforceRange(r *bind.Realm, v goja.Value, most float64) int64 {
	number := math.Trunc(v.ToFloat())
	Require(r, 0 <= number && number <= most, "The value is outside the range of its integer type.")
	return int64(number)
}

// NullIsEmpty converts argument i as a string, in which null is "" though undefined is not.
func NullIsEmpty(c bind.Call, i int) string {
	if goja.IsNull(c.Arg(i)) {
		return ""
	}
	return c.String(i)
}

// OptionalString converts argument i as a string, with a value for undefined though not for null.
func OptionalString(c bind.Call, i int, fallback string) string {
	if !c.Has(i) {
		return fallback
	}
	return c.String(i)
}

// ElementArg is argument i, which must be an element.
func ElementArg(c bind.Call, i int) *dom.Node {
	n, _ := bind.Unwrap[*dom.Node](c.Realm, c.Arg(i))
	if !n.IsElement() {
		c.Check(bind.TypeError(fmt.Sprintf("parameter %d is not of type 'Element'.", i+1)))
	}
	return n
}

// SignalOption is the signal member of the dictionary that is argument i, or nil.
func SignalOption(c bind.Call, i int) *dom.AbortSignal {
	if value := c.Option(i, "signal"); value != nil {
		return bind.Arg[*dom.AbortSignal](c.With(value), 0, "AbortSignal")
	}
	return nil
}
