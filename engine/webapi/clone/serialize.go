package clone

import (
	"bytes"
	"math/big"
	"reflect"
	"slices"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/buffers"
)

// deepest bounds the nesting of a value, as the stack does in a browser.
const deepest = 5000

var errorNames = []string{"EvalError", "RangeError", "ReferenceError", "SyntaxError", "TypeError", "URIError"}

// opaqueTags name the built-in objects with hidden state that goja reports as plain ones.
var opaqueTags = []string{"WeakMap", "WeakSet", "WeakRef", "FinalizationRegistry", "Generator", "AsyncGenerator"}

type writer struct {
	*bind.Realm
	seen  map[*goja.Object]*record
	depth int
}

// Serialize copies value, and takes over the objects in transfer. It must be
// called from script, into which it throws a DataCloneError for what cannot be cloned.
func Serialize(realm *bind.Realm, value goja.Value, transfer []*goja.Object) *Value {
	w := &writer{Realm: realm, seen: map[*goja.Object]*record{}}
	for _, object := range transfer {
		shown, _ := bind.Unwrap[any](realm, object)
		if w.seen[object] != nil || !isBuffer(object) && movers[reflect.TypeOf(shown)] == nil {
			w.refuse("A value in the transfer list")
		}
		w.seen[object] = &record{}
	}
	serialized := &Value{root: w.write(value)}
	// Nothing is taken over until the whole value is known to be clonable.
	for _, object := range transfer {
		if shown, ok := bind.Unwrap[any](realm, object); ok {
			moved := movers[reflect.TypeOf(shown)](shown)
			serialized.Transferred = append(serialized.Transferred, moved)
			w.seen[object].create = func(r *reader) *goja.Object { return r.Wrap(moved) }
		} else {
			w.seen[object].create = w.buffer(object)
			object.Export().(goja.ArrayBuffer).Detach()
		}
	}
	return serialized
}

func (w *writer) refuse(what string) {
	w.Check(dom.Throw("DataCloneError", "%s could not be cloned.", what))
}

func (w *writer) write(v goja.Value) item {
	switch v := v.(type) {
	case nil:
		return item{primitive: goja.Undefined()}
	case *goja.Symbol:
		w.refuse("A symbol")
	case *goja.Object:
		if w.seen[v] == nil {
			if w.depth++; w.depth > deepest {
				w.Check(bind.RangeError("Maximum call stack size exceeded"))
			}
			w.seen[v] = &record{}
			w.object(v, w.seen[v])
			w.depth--
		}
		return item{object: w.seen[v]}
	}
	return item{primitive: v}
}

func isBuffer(o *goja.Object) bool { return o.ExportType() == reflect.TypeFor[goja.ArrayBuffer]() }

func (w *writer) object(o *goja.Object, into *record) {
	shown, isPlatform := bind.Unwrap[any](w.Realm, o)
	switch class, exported := o.ClassName(), o.ExportType(); {
	case isPlatform:
		into.create = w.platformObject(o, shown)
	case exported == reflect.TypeFor[goja.Proxy]():
		w.refuse("A proxy")
	case class == "Array":
		length := o.Get("length")
		into.create = constructed("Array", item{primitive: length})
		w.properties(o, into)
	case class == "Boolean" || class == "Number" || class == "String" || exported == reflect.TypeFor[*big.Int]():
		primitive := w.VM.ToValue(o.Export())
		if class == "String" {
			primitive = o.ToString()
		}
		into.create = func(r *reader) *goja.Object { return primitive.ToObject(r.VM) }
	case class == "Date":
		into.create = constructed("Date", w.write(o.ToNumber()))
	case class == "RegExp":
		into.create = constructed("RegExp", w.stringOf(o, "source"), w.stringOf(o, "flags"))
	case class == "Error":
		w.errorObject(o, into)
	case exported == reflect.TypeFor[[][2]any]():
		w.collection(o, into, "Map", "set")
	case exported == reflect.TypeFor[[]any]():
		w.collection(o, into, "Set", "add")
	case isBuffer(o):
		into.create = w.buffer(o)
	case exported == reflect.TypeFor[map[string]any]() && o.GetSymbol(goja.SymToStringTag) == nil:
		w.plain(o, into)
	case buffers.IsView(w.Realm, o):
		into.create = w.view(o)
	case exported != reflect.TypeFor[map[string]any]() || slices.Contains(opaqueTags, w.tag(o)):
		w.refuse("#<" + w.tag(o) + ">")
	default:
		w.plain(o, into)
	}
}

func (w *writer) tag(o *goja.Object) string {
	if tag := o.GetSymbol(goja.SymToStringTag); tag != nil && goja.IsString(tag) {
		return tag.String()
	}
	return o.ClassName()
}

func (w *writer) stringOf(o *goja.Object, name string) item {
	return item{primitive: w.Value(w.Text(w.Value(o.Get(name))))}
}

func (w *writer) plain(o *goja.Object, into *record) {
	into.create = func(r *reader) *goja.Object { return r.VM.NewObject() }
	w.properties(o, into)
}

func (w *writer) properties(o *goja.Object, into *record) {
	for _, name := range o.Keys() {
		if value := o.Get(name); value != nil {
			into.properties = append(into.properties, property{name: name, value: w.write(value)})
		}
	}
}

func (w *writer) platformObject(o *goja.Object, shown any) func(*reader) *goja.Object {
	duplicate := copiers[reflect.TypeOf(shown)]
	if duplicate == nil {
		w.refuse(w.tag(o) + " object")
	}
	kept := duplicate(shown)
	return func(r *reader) *goja.Object { return r.Wrap(duplicate(kept)) }
}

func (w *writer) errorObject(o *goja.Object, into *record) {
	name := w.stringOf(o, "name").primitive.String()
	if !slices.Contains(errorNames, name) {
		name = "Error"
	}
	into.create = constructed(name)
	own := o.GetOwnPropertyNames()
	for _, key := range []string{"message", "stack", "cause"} {
		if slices.Contains(own, key) {
			into.properties = append(into.properties, property{key, w.write(o.Get(key)), true})
		}
	}
}

func (w *writer) collection(o *goja.Object, into *record, constructor, adder string) {
	into.create, into.adder = constructed(constructor), adder
	// The entries are listed first, because a getter in one may add more.
	var entries [][2]goja.Value
	w.Apply(o.Get("forEach"), o, w.Func("", func(c bind.Call) any {
		entries = append(entries, [2]goja.Value{c.Arg(1), c.Arg(0)})
		return nil
	}))
	for _, entry := range entries {
		// A set's add ignores the second argument.
		into.entries = append(into.entries, []item{w.write(entry[0]), w.write(entry[1])})
	}
}

func (w *writer) buffer(o *goja.Object) func(*reader) *goja.Object {
	buffer := o.Export().(goja.ArrayBuffer)
	if buffer.Detached() {
		w.refuse("A detached ArrayBuffer")
	}
	data := bytes.Clone(buffer.Bytes())
	return func(r *reader) *goja.Object { return r.Value(data).(*goja.Object) }
}

func (w *writer) view(o *goja.Object) func(*reader) *goja.Object {
	kind, size := w.tag(o), "length"
	if kind == "DataView" {
		size = "byteLength"
	}
	// Script can shadow these properties. Only a true buffer keeps restoring from going round in circles.
	buffer, ok := o.Get("buffer").(*goja.Object)
	if !ok || !isBuffer(buffer) {
		w.refuse("A view without its buffer")
	}
	number := func(name string) item { return item{primitive: w.Value(o.Get(name)).ToNumber()} }
	return constructed(kind, w.write(buffer), number("byteOffset"), number(size))
}
