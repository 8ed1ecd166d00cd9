package builtin

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
)

// chainStep gives a helper of an optional chain that was taken apart. One place to hold a value
// serves every chain, because no script runs between the step that holds it and the one that takes it.
func (b *Builtins) chainStep(name string) method {
	return map[string]method{
		"hold": func(call goja.FunctionCall) goja.Value {
			b.held = call.Argument(0)
			return b.held
		},
		"missing": func(call goja.FunctionCall) goja.Value {
			b.held = call.Argument(0)
			return b.vm.ToValue(goja.IsUndefined(b.held) || goja.IsNull(b.held))
		},
		"take": func(goja.FunctionCall) (value goja.Value) {
			value, b.held = b.held, goja.Undefined()
			return value
		},
		"method": func(call goja.FunctionCall) goja.Value {
			receiver, function := call.Argument(0), call.Argument(1)
			if _, callable := goja.AssertFunction(function); !callable {
				return function
			}
			return native.Function(b.vm, "", 0, func(call goja.FunctionCall) goja.Value { return native.Call(function, receiver, call.Arguments...) })
		},
	}[name]
}
