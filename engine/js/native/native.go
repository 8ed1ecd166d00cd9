// Package native holds what Go code needs when script calls it. Such code
// throws by panicking, and goja turns the panic into an exception.
//
// It also makes functions and objects that cost next to nothing until they are used: see [Template].
package native

import (
	"reflect"
	"sync"
	"unicode/utf16"

	"github.com/dop251/goja"
)

// Check throws err into the running script, unless it is nil.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

// Must is Check for a call that also gives a value.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Call calls a function, and lets what it throws go on.
func Call(function, this goja.Value, args ...goja.Value) goja.Value {
	call, _ := goja.AssertFunction(function)
	return Must(call(this, args...))
}

// Program compiles a script of the engine's own, in strict mode, when it is first needed.
// It has no URL, which keeps its frames out of a page's stack traces.
func Program(source string) func() *goja.Program {
	return sync.OnceValue(func() *goja.Program { return goja.MustCompile("", source, true) })
}

// SharedString makes a string that all runtimes can use at once. One from ToValue changes when it is first read.
func SharedString(s string) goja.Value { return goja.StringFromUTF16(utf16.Encode([]rune(s))) }

// Define adds a property as the standard library has them: not enumerable.
func Define(object *goja.Object, name string, value goja.Value) {
	Check(object.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

// Private reaches a field that goja keeps to itself, by its path from one of goja's
// values. It panics if a release of goja has renamed the field or changed its type.
func Private[T any](holder any, path ...string) *T {
	field := reflect.ValueOf(holder)
	for _, name := range path {
		for field.Kind() != reflect.Struct {
			field = field.Elem()
		}
		field = field.FieldByName(name)
	}
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Interface().(*T)
}
