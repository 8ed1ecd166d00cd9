package bind

import (
	"fmt"
	"reflect"

	"github.com/dop251/goja"
)

// Dict is a dictionary as alternating names and values, so that it keeps its order.
type Dict []any

// Value converts a Go value. Nil and nil pointers are null, a slice is a new
// array, a []byte a new ArrayBuffer, and a value of a classified type its
// wrapper. An error is thrown, unless its type is classified and it is given to [Realm.Wrap].
func (r *Realm) Value(v any) goja.Value {
	switch v := v.(type) {
	case nil:
		return goja.Null()
	case *goja.Object:
		if v == nil {
			return goja.Null()
		}
		return r.adopt(v)
	case goja.Value:
		return v
	case string, bool, int, int64, uint32, float64, *goja.Promise, goja.ArrayBuffer:
		return r.VM.ToValue(v)
	case error:
		panic(r.throwable(v))
	case []byte:
		return r.VM.ToValue(r.VM.NewArrayBuffer(append([]byte{}, v...)))
	case Dict:
		object := r.VM.NewObject()
		for i := 0; i < len(v); i += 2 {
			r.Check(object.DefineDataProperty(v[i].(string), r.Value(v[i+1]), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
		}
		return object
	}
	value := reflect.ValueOf(v)
	switch value.Kind() {
	case reflect.Pointer:
		if value.IsNil() {
			return goja.Null()
		}
		return r.Wrap(v)
	case reflect.Slice, reflect.Array:
		items := make([]any, value.Len())
		for i := range items {
			items[i] = r.Value(value.Index(i).Interface())
		}
		return r.VM.NewArray(items...)
	case reflect.String:
		return r.VM.ToValue(value.String())
	}
	return r.VM.ToValue(value.Convert(reflect.TypeFor[float64]()).Float())
}

// Wrap gives this realm's one wrapper for a value of a classified type.
func (r *Realm) Wrap(v any) *goja.Object {
	if t := r.tieOf(v); t != nil && t.wrapper != nil {
		return t.wrapper
	}
	c := classOf(v)
	if standIn := r.foreignWrapper(v, c); standIn != nil {
		return standIn
	}
	wrapper := r.VM.CreateObject(r.prototypeOf(c))
	for _, owner := range c.lineage {
		for _, m := range owner.own {
			r.installOwn(wrapper, owner, m)
		}
	}
	// A proxy's target is attached too, since accessors get that as their receiver.
	if r.attach(wrapper, v, c); c.exotic != nil {
		wrapper = r.exoticProxy(wrapper, v, c.exotic)
		r.attach(wrapper, v, c)
	}
	return wrapper
}

func classOf(v any) *class {
	classify := classifiers[reflect.TypeOf(v)]
	if classify == nil {
		panic(fmt.Sprintf("bind: no interface shows a %T", v))
	}
	return classNamed(classify(v))
}

// Unwrap gives the T that a wrapper shows, or false for any other value.
func Unwrap[T any](r *Realm, v goja.Value) (T, bool) {
	object, _ := v.(*goja.Object)
	var shown any
	if t := r.shownBy(object); t != nil {
		shown = t.value
	} else if r.membrane != nil {
		shown = occupantBehind(object)
	}
	value, ok := shown.(T)
	return value, ok
}

// IsNullish reports whether v is missing, undefined or null.
func IsNullish(v goja.Value) bool { return v == nil || goja.IsUndefined(v) || goja.IsNull(v) }
