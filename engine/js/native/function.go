package native

import (
	"reflect"
	"sync"

	"github.com/dop251/goja"
)

type signature struct {
	name   string
	length int
}

// signatures holds the template of each signature's two properties.
var signatures sync.Map

func (s signature) template(l *layout) reflect.Value {
	found, ok := signatures.Load(s)
	if !ok {
		name := SharedString(s.name)
		found, _ = signatures.LoadOrStore(s, NewTemplate(
			Lazy{Name: "length", Make: func(vm *goja.Runtime) Property { return Property{Value: vm.ToValue(s.length), Configurable: true} }},
			Lazy{Name: "name", Make: func(*goja.Runtime) Property { return Property{Value: name, Configurable: true} }},
		).compile(l, nil))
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

// Constructor wraps a Go constructor, which goja would name after its Go symbol.
func Constructor(vm *goja.Runtime, name string, length int, f func(goja.ConstructorCall) *goja.Object) *goja.Object {
	constructor := vm.ToValue(f).(*goja.Object)
	Check(Property{Value: vm.ToValue(name), Configurable: true}.Define(constructor, "name", nil))
	Check(Property{Value: vm.ToValue(length), Configurable: true}.Define(constructor, "length", nil))
	return constructor
}
