package js

import (
	"errors"
	"reflect"
	"runtime"
	"strings"

	"github.com/dop251/goja"
)

// goja unwinds a stack overflow past every catch and finally block. But first it
// writes a stack trace, for which it reads the name of each native function on
// the stack. The one that holds a turn open answers by throwing a RangeError,
// which script can catch. This file is all that knows goja's private names, and
// the tests of overflow fail if they change.

const overflowMessage = "Maximum call stack size exceeded"

// makeOverflowCatchable covers the script that runs above a call of sentinel.
func (r *Runtime) makeOverflowCatchable(sentinel *goja.Object) {
	throwing := false // making the error writes a stack trace too
	name := r.native(func(goja.FunctionCall) goja.Value {
		if throwing || !overflowing() {
			return r.VM.ToValue("")
		}
		throwing = true
		defer func() { throwing = false }()
		panic(r.newError("RangeError", overflowMessage))
	})
	check(sentinel.DefineAccessorProperty("name", name, nil, goja.FLAG_FALSE, goja.FLAG_FALSE))
}

// overflowing reports whether the stack trace being written is that of a refused call.
func overflowing() bool {
	var callers [12]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers[:])])
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); strings.HasSuffix(frame.Function, "goja.(*vm).pushCtx") {
			return true
		}
	}
	return false
}

// jobQueue finds goja's promise jobs. Left to itself, goja runs them on an empty
// stack, where there is no sentinel.
func jobQueue(vm *goja.Runtime) *[]func() {
	return (*[]func())(reflect.ValueOf(vm).Elem().FieldByName("jobQueue").Addr().UnsafePointer())
}

// isOverflow recognizes the overflow of script that was called outside any turn.
func isOverflow(err error) bool {
	_, ok := errors.AsType[*goja.StackOverflowError](err)
	return ok
}
