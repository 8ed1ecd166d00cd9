package bind

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
)

func (r *Realm) installOwn(wrapper *goja.Object, owner *class, m *Member) {
	getter := r.Kept(nil, m, func() any { return r.getterOf(owner, m) })
	r.Check(wrapper.DefineAccessorProperty(m.name, getter, nil, goja.FLAG_FALSE, goja.FLAG_TRUE))
}

// property makes m for this realm. Its functions check that their receiver is an owner; nil checks nothing.
func (r *Realm) property(owner *class, m *Member, onGlobal bool) native.Property {
	if m.get != nil {
		return r.attribute(owner, m, onGlobal)
	}
	p := native.Property{Writable: !m.constant, Configurable: !m.constant, Enumerable: m.symbol == nil}
	if m.value != nil {
		p.Value = r.Value(m.value(r))
	} else {
		p.Value = native.Function(r.VM, m.name, m.required, r.bound(owner, m, (*Realm).operation))
	}
	return p
}

func (r *Realm) attribute(owner *class, m *Member, onGlobal bool) native.Property {
	p := native.Property{Getter: r.getterOf(owner, m), Configurable: !m.unforgeable, Enumerable: true}
	switch {
	case m.set != nil:
		p.Setter = native.Function(r.VM, "set "+m.name, 1, r.bound(owner, m, (*Realm).setter))
	case onGlobal && !m.unforgeable:
		// Pages declare globals named self, origin, event and the like, and expect their own value back.
		p.Setter = native.Function(r.VM, "set "+m.name, 1, func(call goja.FunctionCall) goja.Value {
			r.Check(r.global.DefineDataProperty(m.name, call.Argument(0), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
			return goja.Undefined()
		})
	}
	return p
}

func (r *Realm) getterOf(owner *class, m *Member) *goja.Object {
	return native.Function(r.VM, "get "+m.name, 0, r.bound(owner, m, (*Realm).getter))
}

// bound makes the function of a member, of which run is operation, getter or setter.
func (r *Realm) bound(owner *class, m *Member, run func(*Realm, *class, *Member, goja.FunctionCall) goja.Value) func(goja.FunctionCall) goja.Value {
	return func(call goja.FunctionCall) goja.Value {
		if r.membrane == nil || owner == nil {
			return run(r, owner, m, call)
		}
		return r.relay(m, call, func(home *Realm, call goja.FunctionCall) goja.Value { return run(home, owner, m, call) })
	}
}

func (r *Realm) operation(owner *class, m *Member, call goja.FunctionCall) goja.Value {
	self := r.receiver(call.This, owner)
	if len(call.Arguments) < m.required {
		panic(r.VM.NewTypeError("Failed to execute '%s': %d argument(s) required, but only %d present.", m.name, m.required, len(call.Arguments)))
	}
	var result any
	r.perform(func() { result = m.call(Call{Realm: r, This: call.This, Args: call.Arguments}, self) })
	return r.Value(result)
}

func (r *Realm) getter(owner *class, m *Member, call goja.FunctionCall) goja.Value {
	return r.Value(m.get(Call{Realm: r, This: call.This}, r.receiver(call.This, owner)))
}

func (r *Realm) setter(owner *class, m *Member, call goja.FunctionCall) goja.Value {
	r.perform(func() { m.set(Call{Realm: r, This: call.This, Args: call.Arguments}, r.receiver(call.This, owner)) })
	return goja.Undefined()
}

// receiver is the Go value behind this. A bare call, such as addEventListener(…), means the global.
func (r *Realm) receiver(this goja.Value, owner *class) any {
	if owner == nil {
		return nil
	}
	object, isObject := this.(*goja.Object)
	if !isObject && IsNullish(this) {
		object = r.global
	}
	shown := r.shownBy(object)
	if shown == nil || !shown.class.inherits(owner) {
		panic(r.VM.NewTypeError("Illegal invocation"))
	}
	r.noteUse(shown.class)
	return shown.value
}

// Func makes a function for one use, such as a promise's reaction. Its name must not be one that a page chose.
func (r *Realm) Func(name string, f func(Call) any) *goja.Object {
	return native.Function(r.VM, name, 0, func(call goja.FunctionCall) goja.Value {
		return r.Value(f(Call{Realm: r, This: call.This, Args: call.Arguments}))
	})
}

// Object makes a namespace such as console, of Static and Data members.
func (r *Realm) Object(members ...Member) *goja.Object {
	object := r.VM.NewObject()
	for i := range members {
		m := &members[i]
		r.Check(r.property(nil, m, false).Define(object, m.name, m.symbol))
	}
	return object
}
