package bind

import (
	"slices"

	"github.com/dop251/goja"
)

// Member is one row of an interface's table.
type Member struct {
	name        string
	symbol      *goja.Symbol
	get, call   func(Call, any) any
	set         func(Call, any)
	required    int
	value       func(*Realm) any
	constant    bool
	unforgeable bool
	own         bool
	exotic      *exotic
}

// Getter is a read-only attribute. T is the type of the values that the interface shows.
func Getter[T any](name string, get func(Call, T) any) Member {
	return Member{name: name, get: func(c Call, self any) any { return get(c, self.(T)) }}
}

// Accessor is an attribute that can be set; the new value is argument 0.
func Accessor[T any](name string, get func(Call, T) any, set func(Call, T)) Member {
	m := Getter(name, get)
	m.set = func(c Call, self any) { set(c, self.(T)) }
	return m
}

// Method is an operation that needs at least required arguments. A nil result is null.
func Method[T any](name string, required int, call func(Call, T) any) Member {
	return Member{name: name, required: required, call: func(c Call, self any) any { return call(c, self.(T)) }}
}

// Void is an operation that returns undefined.
func Void[T any](name string, required int, call func(Call, T)) Member {
	return Member{name: name, required: required, call: func(c Call, self any) any {
		call(c, self.(T))
		return goja.Undefined()
	}}
}

// Static is an operation that has no receiver: a row of Statics, or of a [Realm.Object].
func Static(name string, required int, call func(Call) any) Member {
	return Member{name: name, required: required, call: func(c Call, _ any) any { return call(c) }}
}

// Constant appears on both the prototype and the constructor.
func Constant(name string, value any) Member {
	return Member{name: name, constant: true, value: func(*Realm) any { return value }}
}

// Data is a plain property, whose value is made once in each realm.
func Data(name string, value func(*Realm) any) Member { return Member{name: name, value: value} }

// Under puts the member under a symbol instead of its name.
func (m Member) Under(symbol *goja.Symbol) Member {
	m.symbol = symbol
	return m
}

// Unforgeable marks an attribute of the global object that script can neither replace nor delete.
func (m Member) Unforgeable() Member {
	m.unforgeable = true
	return m
}

// Own puts a read-only attribute on each instance too, where script can neither replace nor delete it.
func (m Member) Own() Member {
	m.own = true
	return m
}

// Via turns members of another interface into T's, by giving them the value that part gives.
func Via[T any](members []Member, part func(Call, T) any) []Member {
	for i, inner := range members {
		m := &members[i]
		if inner.get != nil {
			m.get = func(c Call, self any) any { return inner.get(c, part(c, self.(T))) }
		}
		if inner.set != nil {
			m.set = func(c Call, self any) { inner.set(c, part(c, self.(T))) }
		}
		if inner.call != nil {
			m.call = func(c Call, self any) any { return inner.call(c, part(c, self.(T))) }
		}
	}
	return members
}

// Borrow gives those members of an interface that have these names, for another interface that shows the same Go type.
func Borrow(iface string, names ...string) []Member {
	return slices.DeleteFunc(slices.Clone(classNamed(iface).members), func(m Member) bool { return !slices.Contains(names, m.name) })
}
