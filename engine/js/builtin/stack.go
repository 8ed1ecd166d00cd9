package builtin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"
)

const defaultStackTraceLimit = 10

// installStackTraces adds V8's Error.captureStackTrace, which writes V8's format.
// The stack of an error that it has not touched stays in goja's.
func (b *Builtins) installStackTraces() {
	constructor := b.global("Error")
	toString := prototypeOf(constructor).Get("toString")
	check(constructor.Set("stackTraceLimit", defaultStackTraceLimit))
	b.method(constructor, "captureStackTrace", 2, func(call goja.FunctionCall) goja.Value {
		target, ok := call.Argument(0).(*goja.Object)
		if !ok {
			panic(b.vm.NewTypeError("Invalid argument"))
		}
		var stack strings.Builder
		stack.WriteString(invoke(toString, target).String())
		frames := b.framesBelow(call.Argument(1))
		var limit int64
		if value := constructor.Get("stackTraceLimit"); goja.IsNumber(value) {
			limit = max(value.ToInteger(), 0)
		}
		for _, frame := range frames[:min(limit, int64(len(frames)))] {
			if name := frame.FuncName(); name == "<anonymous>" {
				fmt.Fprintf(&stack, "\n    at %s", frame.Position())
			} else {
				fmt.Fprintf(&stack, "\n    at %s (%s)", name, frame.Position())
			}
		}
		define(target, "stack", b.vm.ToValue(stack.String()))
		return goja.Undefined()
	})
}

// framesBelow returns the frames that have a URL, from the caller of function on.
// goja's frames tell only a function's name, so that is what is compared.
func (b *Builtins) framesBelow(function goja.Value) []goja.StackFrame {
	frames := b.vm.CaptureCallStack(0, nil)
	if object, ok := function.(*goja.Object); ok {
		if name, ok := object.Get("name").(goja.String); ok {
			frames = frames[1+slices.IndexFunc(frames, func(f goja.StackFrame) bool { return f.FuncName() == name.String() }):]
		}
	}
	return slices.DeleteFunc(frames, func(f goja.StackFrame) bool { return f.Position().Filename == "" })
}
