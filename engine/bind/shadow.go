package bind

import (
	"reflect"
	"slices"

	"github.com/dop251/goja"
)

// shadowFor makes an empty object that typeof, new and Array.isArray take for the same kind as original, which may be nil.
func (r *Realm) shadowFor(original *goja.Object) *goja.Object {
	for original != nil && original.ExportType() == reflect.TypeFor[goja.Proxy]() {
		original = original.Export().(goja.Proxy).Target()
	}
	if original == nil {
		return r.VM.CreateObject(nil)
	}
	// A bound function has no property that cannot be deleted.
	if _, ok := goja.AssertConstructor(original); ok {
		return r.Apply(r.reflect.bind, r.reflect.rangeError).(*goja.Object)
	}
	if _, ok := goja.AssertFunction(original); ok {
		return r.Apply(r.reflect.bind, r.reflect.bind).(*goja.Object)
	}
	if original.ClassName() == "Array" {
		return r.VM.NewArray()
	}
	return r.VM.CreateObject(nil)
}

func (r *Realm) copyToShadow(s *standIn, key, descriptor goja.Value) {
	if fields, ok := descriptor.(*goja.Object); !ok {
		r.reflectOn(trapDelete, s.shadow, key)
	} else if s.sealed || !fields.Get("configurable").ToBoolean() {
		r.reflectOn(trapDefine, s.shadow, key, fields)
	}
}

func (r *Realm) pruneShadow(s *standIn, keys []goja.Value) {
	if held := itemsOf(r.reflectOn(trapKeys, s.shadow)); len(held) != len(keys) {
		for _, key := range held {
			if !slices.ContainsFunc(keys, key.SameAs) {
				r.reflectOn(trapDelete, s.shadow, key)
			}
		}
	}
}

func (r *Realm) sealShadow(s *standIn) {
	if s.sealed {
		return
	}
	s.sealed = true
	for _, key := range itemsOf(r.forward(s, trapKeys)) {
		r.copyToShadow(s, key, r.forward(s, trapDescribe, key))
	}
	r.reflectOn(trapSetPrototype, s.shadow, r.forward(s, trapGetPrototype))
	r.reflectOn(trapPreventExtensions, s.shadow)
}
