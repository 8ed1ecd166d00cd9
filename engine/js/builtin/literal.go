package builtin

import (
	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"

	"github.com/hesod/hesod/engine/js/native"
)

// These serve code that shows how many properties an object will have.

// objectLiteral takes ASCII names and their values, in turns.
func (b *Builtins) objectLiteral(call goja.FunctionCall) goja.Value {
	return native.ObjectOf(b.vm, len(call.Arguments)/2, func(i int) (unistring.String, goja.Value) {
		return unistring.String(call.Arguments[2*i].String()), call.Arguments[2*i+1]
	})
}

func reserveProperties(call goja.FunctionCall) goja.Value {
	if object, ok := call.Argument(0).(*goja.Object); ok {
		native.Reserve(object, int(uint8(call.Argument(1).ToInteger()))) // script can pass any number
	}
	return goja.Undefined()
}
