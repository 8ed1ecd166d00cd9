// Package builtin adds to a goja runtime the parts of the standard library that
// goja lacks, and replaces those whose results depend on the machine or whose cost is out of line.
//
// Install is on the path of every page, so it only hangs functions on objects.
// Whole globals are made when first read, and the parts that are written in
// JavaScript are compiled once in a process, when first needed.
package builtin

import (
	"time"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
)

// Builtins is the state of the additions to one runtime.
type Builtins struct {
	vm          *goja.Runtime
	syntaxError goja.Value   // the constructor, which a page may remove
	iteration   *goja.Object // what asynciteration.js returns
	regExps     *goja.Object // what regexp.js returns
	templates   *goja.Object // what templateProgram returns
	lastMatch   bool
	subjects    subjectCache
	objectKeys  goja.Value // taken before a page can replace it
	held        goja.Value // by an optional chain
}

type method = func(goja.FunctionCall) goja.Value

// Install extends a runtime in which no script has run yet, and whose clock is now.
func Install(vm *goja.Runtime, now func() time.Time) *Builtins {
	b := &Builtins{vm: vm, held: goja.Undefined(), syntaxError: vm.Get("SyntaxError")}
	b.objectKeys = b.global("Object").Get("keys")
	b.installJSON()
	b.lazyMath()
	b.installWeakCollections()
	b.installWeakReferences()
	b.installStackTraces()
	b.installPromiseAny()
	b.installQueues()
	b.installSplice()
	b.installConcat()
	b.installRegExpSource()
	b.installScanning()
	b.installIntl(now)
	b.method(b.global("Array"), "fromAsync", 1, func(call goja.FunctionCall) goja.Value {
		return native.Call(b.asyncIteration().Get("fromAsync"), call.This, call.Arguments...)
	})
	return b
}

// Helper returns one of the things that rewritten code uses, or nil.
func (b *Builtins) Helper(name string) goja.Value {
	switch name {
	case "asyncGenerator", "asyncGeneratorFunction", "asyncIterable":
		return b.asyncIteration().Get(name)
	case "RegExp", "regExpLiteral":
		return b.regExpSupport().Get(name)
	case "delegate":
		return b.load(delegateProgram)
	case "template", "strings":
		return b.templateSupport().Get(name)
	case "startKeys":
		return b.startKeys()
	case "nextKey":
		return native.Function(b.vm, "", 1, b.nextKey)
	case "object":
		return native.Function(b.vm, "", 0, b.objectLiteral)
	case "reserve":
		return native.Function(b.vm, "", 2, reserveProperties)
	case "hold", "take", "missing", "method":
		return native.Function(b.vm, "", 0, b.chainStep(name))
	case "power":
		return b.power()
	}
	return nil
}

func (b *Builtins) global(name string) *goja.Object {
	return b.vm.GlobalObject().Get(name).(*goja.Object)
}

func prototypeOf(constructor *goja.Object) *goja.Object {
	return constructor.Get("prototype").(*goja.Object)
}

func (b *Builtins) method(object *goja.Object, name string, length int, f method) {
	native.Define(object, name, native.Function(b.vm, name, length, f))
}

// lazyGlobal defines an accessor that becomes a plain property on first use.
func (b *Builtins) lazyGlobal(name string, build func() *goja.Object) {
	global := b.vm.GlobalObject()
	var value goja.Value
	// One function serves as both getter and setter, to make one fewer.
	access := native.Function(b.vm, name, 0, func(call goja.FunctionCall) goja.Value {
		if len(call.Arguments) > 0 {
			value = call.Arguments[0]
		} else if value == nil {
			value = build()
		}
		// This fails if script froze the global object; the accessor then stays.
		_ = global.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
		return value
	})
	native.Check(global.DefineAccessorProperty(name, access, access, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

// load calls the function that is a program's value.
func (b *Builtins) load(program func() *goja.Program, args ...goja.Value) *goja.Object {
	function, err := b.vm.RunProgram(program())
	native.Check(err)
	return native.Call(function, goja.Undefined(), args...).(*goja.Object)
}

// direct gives the Go function behind one of goja's own, which can be called without a frame.
func direct(function goja.Value) method { return function.Export().(method) }

func (b *Builtins) throwSyntaxError(message string) {
	thrown, err := b.vm.New(b.syntaxError, b.vm.ToValue(message))
	native.Check(err)
	panic(thrown)
}
