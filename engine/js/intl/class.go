package intl

import (
	_ "embed"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
)

//go:embed shell.js
var shellSource string

var shellProgram = native.Program(shellSource)

// script calls one of the functions in shell.js.
func (in *Intl) script(name string, args ...goja.Value) goja.Value {
	if in.shell == nil {
		in.shell = native.Must(in.vm.RunProgram(shellProgram())).(*goja.Object)
	}
	return native.Call(in.shell.Get(name), nil, args...)
}

// slot carries an object's state through script, which never sees it.
type slot struct {
	state any
	bound goja.Value // what format or compare returns
}

// slotOf returns the slot of a value whose state is a T.
func slotOf[T any](in *Intl, value goja.Value) (*slot, T, bool) {
	if _, isObject := value.(*goja.Object); isObject {
		if s, ok := in.script("state", value).Export().(*slot); ok {
			state, ok := s.state.(T)
			return s, state, ok
		}
	}
	var none T
	return nil, none, false
}

// class defines the members of a prototype whose instances have a T for their state.
type class[T any] struct {
	in        *Intl
	name      string
	prototype *goja.Object
}

// defineClass adds a constructor to the namespace.
func defineClass[T any](in *Intl, namespace *goja.Object, name string, create func(first, options goja.Value) T) class[T] {
	worksWithoutNew := name == "Collator" || name == "DateTimeFormat" || name == "NumberFormat"
	constructor := in.script("constructor", in.vm.ToValue(name), in.function("", 0, func(call goja.FunctionCall) any {
		if !call.Argument(0).ToBoolean() && !worksWithoutNew {
			panic(in.vm.NewTypeError("Constructor Intl.%s requires 'new'", name))
		}
		return &slot{state: create(call.Argument(1), call.Argument(2))}
	})).(*goja.Object)
	length := in.vm.ToValue(map[string]int{"Locale": 1, "DisplayNames": 2}[name])
	native.Check(constructor.DefineDataProperty("length", length, goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	native.Check(constructor.DefineDataProperty("name", in.vm.ToValue(name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	if name != "Locale" {
		in.method(constructor, "supportedLocalesOf", 1, in.supportedLocalesOf)
	}
	native.Define(namespace, name, constructor)

	prototype := constructor.Get("prototype").(*goja.Object)
	native.Check(constructor.DefineDataProperty("prototype", prototype, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
	in.tag(prototype, "Intl."+name)
	return class[T]{in, name, prototype}
}

// instance makes an object of the class without its constructor.
func (c class[T]) instance(state T) goja.Value {
	return c.in.script("attach", c.in.vm.CreateObject(c.prototype), c.in.vm.ToValue(&slot{state: state}))
}

func (c class[T]) receiver(call goja.FunctionCall, member string) (*slot, T) {
	s, state, ok := slotOf[T](c.in, call.This)
	if !ok {
		panic(c.in.vm.NewTypeError("Method Intl.%s.prototype.%s called on incompatible receiver", c.name, member))
	}
	return s, state
}

func (c class[T]) method(name string, length int, f func(T, goja.FunctionCall) any) {
	c.in.method(c.prototype, name, length, func(call goja.FunctionCall) any {
		_, state := c.receiver(call, name)
		return f(state, call)
	})
}

func (c class[T]) accessor(name string, get func(*slot, T) any) {
	getter := c.in.function("get "+name, 0, func(call goja.FunctionCall) any { return get(c.receiver(call, name)) })
	native.Check(c.prototype.DefineAccessorProperty(name, getter, nil, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

func (c class[T]) getter(name string, get func(T) any) {
	c.accessor(name, func(_ *slot, state T) any { return get(state) })
}

// boundMethod defines a getter of a function that needs no receiver, so that it can be given to map or sort.
func (c class[T]) boundMethod(name string, length int, f func(T, goja.FunctionCall) any) {
	c.accessor(name, func(s *slot, state T) any {
		if s.bound == nil {
			s.bound = c.in.function("", length, func(call goja.FunctionCall) any { return f(state, call) })
		}
		return s.bound
	})
}

func (c class[T]) resolvedOptions(f func(T) record) {
	c.method("resolvedOptions", 0, func(state T, _ goja.FunctionCall) any { return f(state) })
}

func (in *Intl) function(name string, length int, f func(goja.FunctionCall) any) *goja.Object {
	return native.Function(in.vm, name, length, func(call goja.FunctionCall) goja.Value { return in.value(f(call)) })
}

func (in *Intl) method(object *goja.Object, name string, length int, f func(goja.FunctionCall) any) {
	native.Define(object, name, in.function(name, length, f))
}

func (in *Intl) tag(object *goja.Object, name string) {
	native.Check(object.DefineDataPropertySymbol(goja.SymToStringTag, in.vm.ToValue(name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
}
