package clone

import (
	"math/big"
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
)

type reader struct {
	*bind.Realm
	records []*record
	made    []*goja.Object
}

// Restore builds the value in a realm. It may be called from a task or from script.
func (v *Value) Restore(realm *bind.Realm) goja.Value {
	r := &reader{realm, v.objects, make([]*goja.Object, len(v.objects))}
	if len(v.objects) == 0 {
		return r.read(v.root)
	}
	restored := goja.Null()
	realm.Turn(func() {
		for i, from := range v.objects {
			r.fill(r.object(reference(i)), from)
		}
		restored = r.read(v.root)
	})
	return restored
}

// NewDate makes a Date.
func NewDate(realm *bind.Realm, time float64) goja.Value {
	return (&reader{Realm: realm}).create(&record{kind: "Date", args: []item{time}})
}

func (r *reader) read(it item) goja.Value {
	switch it := it.(type) {
	case undefined:
		return goja.Undefined()
	case illFormed:
		return goja.StringFromUTF16(it)
	case *big.Int:
		return r.VM.ToValue(it)
	case reference:
		return r.object(it)
	}
	return r.Value(it)
}

func (r *reader) object(at reference) *goja.Object {
	if r.made[at] == nil {
		r.made[at] = r.create(r.records[at])
	}
	return r.made[at]
}

func (r *reader) create(from *record) *goja.Object {
	switch {
	case from.kind == "":
		return r.VM.NewObject()
	case from.kind == "Object":
		return r.read(from.args[0]).ToObject(r.VM)
	case from.kind == "ArrayBuffer":
		return r.Value(from.data).(*goja.Object)
	case from.moved:
		return r.Wrap(from.data)
	case from.data != nil:
		return r.Wrap(duplicate(from.data))
	case from.kind == "Array" && from.args == nil:
		return r.VM.NewArray()
	}
	args := make([]goja.Value, len(from.args))
	for i, arg := range from.args {
		args[i] = r.read(arg)
	}
	object, err := r.VM.New(r.Kept(nil, from.kind, func() any { return r.VM.Get(from.kind) }), args...)
	r.Check(err)
	return object
}

func (r *reader) fill(object *goja.Object, from *record) {
	switch from.kind {
	case "Map":
		for entry := range slices.Chunk(from.values, 2) {
			r.Apply(object.Get("set"), object, r.read(entry[0]), r.read(entry[1]))
		}
	case "Set":
		for _, member := range from.values {
			r.Apply(object.Get("add"), object, r.read(member))
		}
	default:
		enumerable := goja.ToFlag(!slices.Contains(errorNames, from.kind))
		for i, value := range from.values {
			r.Check(object.DefineDataProperty(from.name(i), r.read(value), goja.FLAG_TRUE, goja.FLAG_TRUE, enumerable))
		}
	}
}

func (o *record) name(i int) string {
	if o.names == nil {
		return strconv.Itoa(i)
	}
	return o.names[i]
}
