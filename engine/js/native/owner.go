package native

import (
	"reflect"
	"unsafe"

	"github.com/dop251/goja"
)

// owners travels with a runtime as its field name mapper, the one slot that goja has for a value
// of ours. It renames nothing.
type owners []any

func (owners) FieldName(_ reflect.Type, f reflect.StructField) string { return f.Name }
func (owners) MethodName(_ reflect.Type, m reflect.Method) string     { return m.Name }

func ownersOf(vm *goja.Runtime) owners {
	all, _ := (*insides().mapper.in(unsafe.Pointer(vm))).(owners)
	return all
}

// AddOwner lets a [Lazy], which is told only the runtime, find the state that goes with it.
func AddOwner(vm *goja.Runtime, owner any) { vm.SetFieldNameMapper(append(ownersOf(vm), owner)) }

// RuntimeOf gives the runtime that an object belongs to, for which goja has no accessor.
func RuntimeOf(object *goja.Object) *goja.Runtime {
	return *insides().runtime.in(unsafe.Pointer(object))
}

// Owner gives the T that AddOwner was given.
func Owner[T any](vm *goja.Runtime) T {
	for _, owner := range ownersOf(vm) {
		if found, ok := owner.(T); ok {
			return found
		}
	}
	panic("native: the runtime has no " + reflect.TypeFor[T]().String())
}
