package builtin

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
)

// installQueues lets a long array serve as a queue. goja's shift and unshift get and set each of its items as a property.
func (b *Builtins) installQueues() {
	prototype := prototypeOf(b.global("Array"))
	shift, unshift := direct(prototype.Get("shift")), direct(prototype.Get("unshift"))
	b.method(prototype, "shift", 0, func(call goja.FunctionCall) goja.Value {
		var first goja.Value
		if !native.EditLongArray(call.This, func(items []goja.Value) []goja.Value {
			first, items[0] = items[0], nil
			return items[1:]
		}) {
			return shift(call)
		}
		if first == nil {
			return goja.Undefined()
		}
		return first
	})
	b.method(prototype, "unshift", 1, func(call goja.FunctionCall) goja.Value {
		var length int
		if !native.EditLongArray(call.This, func(items []goja.Value) []goja.Value {
			length = len(items) + len(call.Arguments)
			return slices.Insert(items, 0, call.Arguments...)
		}) {
			return unshift(call)
		}
		return b.vm.ToValue(length)
	})
}

// installSplice leaves room in a long array that splice adds to. goja makes exactly enough, so each call copies it all.
func (b *Builtins) installSplice() {
	body := native.Body(prototypeOf(b.global("Array")).Get("splice"))
	splice := *body
	*body = func(call goja.FunctionCall) goja.Value {
		if added := len(call.Arguments) - 2; added > 0 {
			native.EditLongArray(call.This, func(items []goja.Value) []goja.Value { return slices.Grow(items, added) })
		}
		return splice(call)
	}
}
