package builtin

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
)

// Between these lengths a sum is put off. Above them, goja decides whether a string is too long.
const shortestSum, longestSum = 1 << 10, 1 << 28

// installConcat has concat add to a long string as + does, without copying it. Compilers write templates as concat.
func (b *Builtins) installConcat() {
	body := native.Body(prototypeOf(b.global("String")).Get("concat"))
	concat := *body
	*body = func(call goja.FunctionCall) goja.Value {
		sum, isText := call.This.(goja.String)
		if !isText {
			return concat(call)
		}
		length, texts := sum.Length(), 0
		for ; texts < len(call.Arguments) && goja.IsString(call.Arguments[texts]); texts++ {
			length += call.Arguments[texts].(goja.String).Length()
		}
		if length < shortestSum || length > longestSum {
			return concat(call)
		}
		for _, text := range call.Arguments[:texts] {
			sum = sum.Concat(text.(goja.String))
		}
		return sum.Concat(concat(goja.FunctionCall{This: b.vm.ToValue(""), Arguments: call.Arguments[texts:]}).(goja.String))
	}
}
