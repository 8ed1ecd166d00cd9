package builtin

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
)

func (b *Builtins) installWeakCollections() {
	has := func(e weakEntry, _ goja.FunctionCall) goja.Value { return b.vm.ToValue(e.get() != nil) }
	remove := func(e weakEntry, _ goja.FunctionCall) goja.Value { return b.vm.ToValue(e.remove()) }
	set := func(e weakEntry, call goja.FunctionCall) goja.Value {
		e.set(call.Argument(1))
		return call.This
	}
	b.replaceWeakMethods("WeakSet", []weakMethod{{"add", 1, set}, {"delete", 1, remove}, {"has", 1, has}})
	b.replaceWeakMethods("WeakMap", []weakMethod{
		{"set", 2, set}, {"delete", 1, remove}, {"has", 1, has},
		{"get", 1, func(e weakEntry, _ goja.FunctionCall) goja.Value {
			if value := e.get(); value != nil {
				return value
			}
			return goja.Undefined()
		}},
		{"getOrInsert", 2, func(e weakEntry, call goja.FunctionCall) goja.Value {
			if value := e.get(); value != nil {
				return value
			}
			e.set(call.Argument(1))
			return call.Argument(1)
		}},
		{"getOrInsertComputed", 2, b.getOrInsertComputed},
	})
}

func (b *Builtins) getOrInsertComputed(e weakEntry, call goja.FunctionCall) goja.Value {
	if _, ok := goja.AssertFunction(call.Argument(1)); !ok {
		panic(b.vm.NewTypeError("The callback is not a function"))
	}
	value := e.get()
	if value == nil {
		value = native.Call(call.Argument(1), goja.Undefined(), e.key)
		e.set(value)
	}
	return value
}

type weakMethod struct {
	name   string
	length int
	run    func(weakEntry, goja.FunctionCall) goja.Value
}

// replaceWeakMethods keeps goja's own to take symbols, and to throw for a wrong receiver or key.
func (b *Builtins) replaceWeakMethods(name string, methods []weakMethod) {
	prototype := prototypeOf(b.global(name))
	sample := native.Must(b.vm.New(b.global(name)))
	for _, m := range methods {
		original := direct(prototype.Get(m.name))
		b.method(prototype, m.name, m.length, func(call goja.FunctionCall) goja.Value {
			key, isObject := call.Argument(0).(*goja.Object)
			if collection, ok := call.This.(*goja.Object); ok && isObject && native.SameKind(collection, sample) {
				return m.run(findWeakEntry(key, collection), call)
			}
			return original(call)
		})
	}
}
