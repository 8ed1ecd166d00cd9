// Package buffers passes bytes between Go and JavaScript.
//
// Many web APIs take a BufferSource, which is an ArrayBuffer, a typed array or
// a DataView, and many give a Uint8Array. [Bytes] and [Uint8Array] do not copy:
// clone the bytes if Go keeps them while script runs.
package buffers

import (
	"reflect"
	"runtime"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
)

// Bytes gives the memory of a BufferSource, or false for any other value. A detached buffer has none.
func Bytes(r *bind.Realm, v goja.Value) (data []byte, ok bool) {
	object, isObject := v.(*goja.Object)
	if isObject {
		r, object = r.Original(object)
	}
	if !isObject || !IsBuffer(object) && !IsView(r, object) {
		return nil, false
	}
	defer func() {
		// goja slices a view's buffer without asking whether it is detached.
		if x := recover(); x != nil {
			if _, ok = x.(runtime.Error); !ok {
				panic(x)
			}
		}
	}()
	r.Check(r.VM.ExportTo(object, &data))
	return data, true
}

// Arg is Bytes for argument i, which must be a BufferSource.
func Arg(c bind.Call, i int) []byte {
	data, ok := Bytes(c.Realm, c.Arg(i))
	if !ok {
		panic(c.VM.NewTypeError("parameter %d is not of type '(ArrayBuffer or ArrayBufferView)'.", i+1))
	}
	return data
}

// IsBuffer reports whether o is an ArrayBuffer.
func IsBuffer(o *goja.Object) bool { return o.ExportType() == reflect.TypeFor[goja.ArrayBuffer]() }

// IsView reports whether v is a typed array or a DataView.
func IsView(r *bind.Realm, v goja.Value) bool {
	isView := r.Kept(nil, "ArrayBuffer.isView", func() any {
		return r.Value(r.VM.Get("ArrayBuffer")).ToObject(r.VM).Get("isView")
	})
	return r.Apply(isView, nil, v).ToBoolean()
}

// IsDetached reports whether a BufferSource's memory has been transferred.
func IsDetached(source *goja.Object) bool {
	if !IsBuffer(source) {
		source, _ = source.Get("buffer").(*goja.Object)
	}
	return source != nil && IsBuffer(source) && source.Export().(goja.ArrayBuffer).Detached()
}

// IsUint8Array reports whether v is one, clamped or not.
func IsUint8Array(v goja.Value) bool { return v.ExportType() == reflect.TypeFor[[]byte]() }

// Uint8Array makes one whose memory is data.
func Uint8Array(r *bind.Realm, data []byte) *goja.Object {
	if data == nil {
		data = []byte{}
	}
	constructor := r.Kept(nil, "Uint8Array", func() any { return r.VM.Get("Uint8Array") })
	array, err := r.VM.New(constructor, r.VM.ToValue(r.VM.NewArrayBuffer(data)))
	r.Check(err)
	return array
}
