package bind

import "github.com/dop251/goja"

// reflection holds built-ins that goja's Go API lacks, taken before any script can replace them.
type reflection struct {
	traps                                                      [len(trapNames)]goja.Value
	rangeError, proxy, bind, hasInstance, symbolFor, symbolKey goja.Value
	objectPrototype                                            *goja.Object
}

func newReflection(vm *goja.Runtime) reflection {
	reflect, symbol, rangeError := vm.Get("Reflect").(*goja.Object), vm.Get("Symbol").(*goja.Object), vm.Get("RangeError").(*goja.Object)
	taken := reflection{
		rangeError: rangeError, proxy: vm.Get("Proxy"), bind: rangeError.Get("bind"), hasInstance: rangeError.GetSymbol(goja.SymHasInstance),
		symbolFor: symbol.Get("for"), symbolKey: symbol.Get("keyFor"),
		objectPrototype: reflect.Prototype(),
	}
	for t, name := range trapNames {
		taken.traps[t] = reflect.Get(name)
	}
	return taken
}

func (r *Realm) ownDescriptor(object *goja.Object, name string) goja.PropertyDescriptor {
	found, ok := r.reflectOn(trapDescribe, object, name).(*goja.Object)
	if !ok {
		return goja.PropertyDescriptor{}
	}
	flag := func(name string) goja.Flag {
		if value := found.Get(name); value != nil {
			return goja.ToFlag(value.ToBoolean())
		}
		return goja.FLAG_NOT_SET
	}
	return goja.PropertyDescriptor{
		Value: found.Get("value"), Getter: found.Get("get"), Setter: found.Get("set"),
		Writable: flag("writable"), Enumerable: flag("enumerable"), Configurable: flag("configurable"),
	}
}

// HasOwn reports whether an object has an own property of that name.
func (r *Realm) HasOwn(object *goja.Object, name string) bool {
	return !goja.IsUndefined(r.reflectOn(trapDescribe, object, name))
}

// trap numbers the operations on an object. Reflect has a function for each.
type trap int

const (
	trapGet trap = iota
	trapSet
	trapHas
	trapDelete
	trapDefine
	trapDescribe
	trapKeys
	trapGetPrototype
	trapSetPrototype
	trapIsExtensible
	trapPreventExtensions
	trapApply
	trapConstruct
)

var trapNames = [...]string{
	"get", "set", "has", "deleteProperty", "defineProperty", "getOwnPropertyDescriptor", "ownKeys",
	"getPrototypeOf", "setPrototypeOf", "isExtensible", "preventExtensions", "apply", "construct",
}

func (r *Realm) reflectOn(t trap, args ...any) goja.Value {
	if result := r.Apply(r.reflect.traps[t], nil, args...); result != nil {
		return result
	}
	return goja.Undefined() // goja's Reflect.get gives nil for a missing property
}

// itemsOf reads an array that the language made.
func itemsOf(list goja.Value) []goja.Value {
	array := list.(*goja.Object)
	items := make([]goja.Value, array.Get("length").ToInteger())
	for i := range items {
		items[i] = array.GetIdx(int64(i))
	}
	return items
}
