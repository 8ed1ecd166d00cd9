package bind

import "github.com/dop251/goja"

// reflection holds built-ins that goja's Go API lacks, taken before any script can replace them.
type reflection struct{ has, set, describe, rangeError goja.Value }

func newReflection(vm *goja.Runtime) reflection {
	reflect := vm.Get("Reflect").(*goja.Object)
	return reflection{reflect.Get("has"), reflect.Get("set"), reflect.Get("getOwnPropertyDescriptor"), vm.Get("RangeError")}
}

func (r *Realm) ownDescriptor(object *goja.Object, name string) goja.PropertyDescriptor {
	found, ok := r.Apply(r.reflect.describe, nil, object, name).(*goja.Object)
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
