package clone

import (
	"bytes"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/buffers"
	"github.com/hesod/hesod/engine/webapi/webidl"
)

// deepest bounds the nesting of a value, as the stack does in a browser.
const deepest = 5000

var errorNames = []string{"Error", "EvalError", "RangeError", "ReferenceError", "SyntaxError", "TypeError", "URIError"}

var viewNames = []string{
	"DataView", "Int8Array", "Uint8Array", "Uint8ClampedArray", "Int16Array", "Uint16Array",
	"Int32Array", "Uint32Array", "Float16Array", "Float32Array", "Float64Array", "BigInt64Array", "BigUint64Array",
}

// opaqueTags name the built-in objects with hidden state that goja reports as plain ones.
var opaqueTags = []string{"WeakMap", "WeakSet", "WeakRef", "FinalizationRegistry", "Generator", "AsyncGenerator"}

type writer struct {
	*bind.Realm
	objects []*record
	seen    map[*goja.Object]reference
	depth   int
}

// Serialize copies value, and takes over the objects in transfer. It must be
// called from script, into which it throws a DataCloneError for what cannot be cloned.
func Serialize(realm *bind.Realm, value goja.Value, transfer []*goja.Object) *Value {
	w := &writer{Realm: realm, seen: map[*goja.Object]reference{}}
	for _, object := range transfer {
		shown, _ := bind.Unwrap[any](realm, object)
		_, object = realm.Original(object)
		if _, twice := w.seen[object]; twice || !buffers.IsBuffer(object) && movers[reflect.TypeOf(shown)] == nil {
			w.refuse("A value in the transfer list")
		}
		w.add(object)
	}
	serialized := &Value{root: w.write(value)}
	// Nothing is taken over until the whole value is known to be clonable.
	for i, object := range transfer {
		home, object := realm.Original(object)
		if shown, ok := bind.Unwrap[any](home, object); ok {
			moved := movers[reflect.TypeOf(shown)](shown)
			serialized.Transferred = append(serialized.Transferred, moved)
			*w.objects[i] = record{kind: "transferred", data: moved, moved: true}
		} else {
			*w.objects[i] = w.buffer(object)
			object.Export().(goja.ArrayBuffer).Detach()
		}
	}
	serialized.objects = w.objects
	return serialized
}

func (w *writer) refuse(what string) {
	w.Check(dom.Throw("DataCloneError", "%s could not be cloned.", what))
}

func (w *writer) add(o *goja.Object) *record {
	added := &record{}
	w.seen[o], w.objects = reference(len(w.objects)), append(w.objects, added)
	return added
}

func (w *writer) write(v goja.Value) item {
	switch v := v.(type) {
	case *goja.Symbol:
		w.refuse("A symbol")
	case goja.String:
		return stringItem(v)
	case *goja.Object:
		if home, original := w.Original(v); home != w.Realm {
			return w.writeForeign(home, original)
		}
		if _, seen := w.seen[v]; !seen {
			if w.depth++; w.depth > deepest {
				w.Check(bind.RangeError("Maximum call stack size exceeded"))
			}
			into := w.add(v)
			*into = w.object(v)
			w.depth--
		}
		return w.seen[v]
	}
	switch {
	case v == nil || goja.IsUndefined(v):
		return undefined{}
	case goja.IsNumber(v):
		return v.ToFloat()
	}
	return v.Export()
}

func stringItem(s goja.String) item {
	text := s.String()
	if !strings.ContainsRune(text, utf8.RuneError) {
		return text
	}
	return unitsItem(webidl.CodeUnits(s))
}

func unitsItem(units []uint16) item {
	if runes := utf16.Decode(units); slices.Equal(units, utf16.Encode(runes)) {
		return string(runes)
	}
	return illFormed(units)
}

// writeForeign reads another window's object where it lives, since its proxy hides what kind it is.
func (w *writer) writeForeign(home *bind.Realm, object *goja.Object) (written item) {
	viewer := w.Realm
	w.Realm = home
	viewer.Visit(home, func() { written = w.write(object) })
	w.Realm = viewer
	return written
}

func (w *writer) object(o *goja.Object) record {
	shown, isPlatform := bind.Unwrap[any](w.Realm, o)
	switch class, exported := o.ClassName(), o.ExportType(); {
	case isPlatform:
		name := serializableNames[reflect.TypeOf(shown)]
		if name == "" {
			w.refuse(w.tag(o) + " object")
		}
		return record{kind: name, data: duplicate(shown)}
	case exported == reflect.TypeFor[goja.Proxy]():
		w.refuse("A proxy")
	case class == "Array":
		return w.array(o)
	case class == "String":
		return record{kind: "Object", args: []item{w.write(o.ToString())}}
	case class == "Boolean" || class == "Number" || exported == reflect.TypeFor[*big.Int]():
		return record{kind: "Object", args: []item{w.write(w.VM.ToValue(o.Export()))}}
	case class == "Date":
		return record{kind: class, args: []item{TimeOf(o)}}
	case class == "RegExp":
		return record{kind: class, args: []item{w.stringOf(o, "source"), w.stringOf(o, "flags")}}
	case class == "Error":
		return w.errorObject(o)
	case exported == reflect.TypeFor[[][2]any]():
		return w.collection(o, "Map")
	case exported == reflect.TypeFor[[]any]():
		return w.collection(o, "Set")
	case buffers.IsBuffer(o):
		return w.buffer(o)
	case exported == reflect.TypeFor[map[string]any]() && o.GetSymbol(goja.SymToStringTag) == nil:
	case buffers.IsView(w.Realm, o):
		return w.view(o)
	case exported != reflect.TypeFor[map[string]any]() || slices.Contains(opaqueTags, w.tag(o)):
		w.refuse("#<" + w.tag(o) + ">")
	}
	return w.properties(o, "", o.Keys())
}

// TimeOf gives a Date's time value, or NaN, without running script.
func TimeOf(date *goja.Object) float64 {
	if moment, valid := date.Export().(time.Time); valid {
		return float64(moment.UnixMilli())
	}
	return math.NaN()
}

func (w *writer) tag(o *goja.Object) string {
	if tag := o.GetSymbol(goja.SymToStringTag); tag != nil && goja.IsString(tag) {
		return tag.String()
	}
	return o.ClassName()
}

func (w *writer) stringOf(o *goja.Object, name string) string { return w.Text(w.Value(o.Get(name))) }

func (w *writer) properties(o *goja.Object, kind string, names []string) record {
	written := record{kind: kind}
	for _, name := range names {
		if value := o.Get(name); value != nil {
			written.names, written.values = append(written.names, name), append(written.values, w.write(value))
		}
	}
	return written
}

func (w *writer) array(o *goja.Object) record {
	length := o.Get("length").ToFloat()
	array := w.properties(o, "Array", o.Keys())
	// Indices come first and in order, so the last name tells whether there are holes or other properties.
	if count := len(array.names); float64(count) == length && (count == 0 || array.names[count-1] == strconv.Itoa(count-1)) {
		array.names = nil
	} else {
		array.args = []item{length}
	}
	return array
}

func (w *writer) errorObject(o *goja.Object) record {
	name := w.stringOf(o, "name")
	if !slices.Contains(errorNames, name) {
		name = "Error"
	}
	own := o.GetOwnPropertyNames()
	return w.properties(o, name, slices.DeleteFunc([]string{"message", "stack", "cause"}, func(key string) bool { return !slices.Contains(own, key) }))
}

func (w *writer) collection(o *goja.Object, kind string) record {
	// The entries are listed first, because a getter in one may add more.
	var listed []goja.Value
	w.Apply(o.Get("forEach"), o, w.Func("", func(c bind.Call) any {
		if kind == "Map" {
			listed = append(listed, c.Arg(1))
		}
		listed = append(listed, c.Arg(0))
		return nil
	}))
	written := record{kind: kind}
	for _, value := range listed {
		written.values = append(written.values, w.write(value))
	}
	return written
}

func (w *writer) buffer(o *goja.Object) record {
	buffer := o.Export().(goja.ArrayBuffer)
	if buffer.Detached() {
		w.refuse("A detached ArrayBuffer")
	}
	return record{kind: "ArrayBuffer", data: bytes.Clone(buffer.Bytes())}
}

func (w *writer) view(o *goja.Object) record {
	kind, size := w.tag(o), "length"
	if kind == "DataView" {
		size = "byteLength"
	}
	// Script can shadow these properties. Only a true buffer keeps restoring from going round in circles.
	buffer, ok := o.Get("buffer").(*goja.Object)
	if !ok || !buffers.IsBuffer(buffer) || !slices.Contains(viewNames, kind) {
		w.refuse("A disguised view")
	}
	number := func(name string) item { return w.Value(o.Get(name)).ToFloat() }
	return record{kind: kind, args: []item{w.write(buffer), number("byteOffset"), number(size)}}
}
