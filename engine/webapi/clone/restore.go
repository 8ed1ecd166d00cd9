package clone

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
)

type reader struct {
	*bind.Realm
	made map[*record]*goja.Object
}

// Restore builds the value in a realm. It may be called from a task or from script.
func (v *Value) Restore(realm *bind.Realm) goja.Value {
	if v.root.object == nil {
		return v.root.primitive
	}
	restored := goja.Null()
	realm.Turn(func() { restored = (&reader{realm, map[*record]*goja.Object{}}).read(v.root) })
	return restored
}

func (r *reader) read(it item) goja.Value {
	from := it.object
	if from == nil {
		return it.primitive
	}
	if object := r.made[from]; object != nil {
		return object
	}
	object := from.create(r)
	r.made[from] = object
	for _, p := range from.properties {
		r.Check(object.DefineDataProperty(p.name, r.read(p.value), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.ToFlag(!p.hidden)))
	}
	for _, entry := range from.entries {
		args := make([]any, len(entry))
		for i, part := range entry {
			args[i] = r.read(part)
		}
		r.Apply(object.Get(from.adder), object, args...)
	}
	return object
}

// constructed makes a record's object with a constructor of the language.
func constructed(constructor string, args ...item) func(*reader) *goja.Object {
	return func(r *reader) *goja.Object {
		values := make([]goja.Value, len(args))
		for i, arg := range args {
			values[i] = r.read(arg)
		}
		object, err := r.VM.New(r.Kept(nil, constructor, func() any { return r.VM.Get(constructor) }), values...)
		r.Check(err)
		return object
	}
}
