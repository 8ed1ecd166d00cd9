package native

import (
	"cmp"
	"reflect"
	"sync"
	"unsafe"

	"github.com/dop251/goja"
)

// Signature is the first two properties of every function.
func Signature(name string, length int) []Lazy {
	shared := SharedString(name)
	return []Lazy{
		{Name: "length", Make: func(vm *goja.Runtime) Property { return Property{Value: vm.ToValue(length), Configurable: true} }},
		{Name: "name", Make: func(*goja.Runtime) Property { return Property{Value: shared, Configurable: true} }},
	}
}

type signature struct {
	name   string
	length int
}

// signatures holds the template of each signature's two properties.
var signatures sync.Map

func (s signature) template(l *layout) reflect.Value {
	found, ok := signatures.Load(s)
	if !ok {
		found, _ = signatures.LoadOrStore(s, NewTemplate(Signature(s.name, s.length)...).compile(l, nil))
	}
	return found.(*compiled).Value
}

// Function wraps a Go function, in a third of the memory that goja would. The
// process remembers each name, so it must not be one that a page chose.
func Function(vm *goja.Runtime, name string, length int, f func(goja.FunctionCall) goja.Value) *goja.Object {
	l := insides()
	function, self := l.newObject(vm, l.templatedFunction, "Function", l.functionPrototypeOf(vm), signature{name, length}.template(l))
	*l.call.in(self) = f
	return function
}

// Constructor wraps a Go constructor in a function that follows the template. As with one that goja
// wraps, a call without "new" constructs too, and one that has a receiver is given that as the new object.
func (t *Template) Constructor(vm *goja.Runtime, f func(goja.ConstructorCall) *goja.Object) *goja.Object {
	l := insides()
	constructor, self := l.newObject(vm, l.templatedFunction, "Function", l.functionPrototypeOf(vm), t.over(l, nil).Value)
	construct := func(args []goja.Value, newTarget *goja.Object) *goja.Object {
		prototype, ok := cmp.Or(newTarget, constructor).Get("prototype").(*goja.Object)
		if !ok {
			prototype = vm.NewObject().Prototype()
		}
		return f(goja.ConstructorCall{This: vm.CreateObject(prototype), Arguments: args, NewTarget: newTarget})
	}
	*l.construct.in(self) = construct
	*l.call.in(self) = func(call goja.FunctionCall) goja.Value {
		if this, ok := call.This.(*goja.Object); ok {
			return f(goja.ConstructorCall{This: this, Arguments: call.Arguments})
		}
		return construct(call.Arguments, nil)
	}
	return constructor
}

// builtInLayout is how goja keeps one of its own functions.
type builtInLayout struct {
	methods unsafe.Pointer
	body    field[func(goja.FunctionCall) goja.Value]
}

var builtIns = sync.OnceValue(func() builtInLayout {
	sample := goja.New().ToValue(func(goja.FunctionCall) goja.Value { return nil }).(*goja.Object)
	return builtInLayout{insides().selfOf(sample).methods, fieldOf[func(goja.FunctionCall) goja.Value](structOf(sample), "f")}
})

// Body gives the place of the Go function behind one of goja's own. Unlike a new
// property, a new body leaves on the fast paths that goja has for untouched built-ins.
func Body(builtIn goja.Value) *func(goja.FunctionCall) goja.Value {
	self := insides().selfOf(builtIn.(*goja.Object))
	if self.methods != builtIns().methods {
		panic("native: a built-in is now a " + structOf(builtIn.(*goja.Object)).String())
	}
	return builtIns().body.in(self.data)
}
