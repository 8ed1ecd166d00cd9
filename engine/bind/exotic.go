package bind

import (
	"math"
	"slices"
	"strconv"

	"github.com/dop251/goja"
)

// Properties gives an interface's objects indexed or named properties, as
// collections, datasets and forms have. Any function may be nil.
type Properties[T any] struct {
	Length  func(T) int
	Item    func(c Call, self T, index int) any
	SetItem func(c Call, self T, index int)

	Names func(T) []string
	// Named gives a named property, or false if there is none.
	Named func(c Call, self T, name string) (any, bool)
	// SetNamed gets the value as argument 0, and reports whether it took the name.
	SetNamed    func(c Call, self T, name string) bool
	DeleteNamed func(c Call, self T, name string)
	// NamedFirst lets named properties hide members, as a form's controls do.
	NamedFirst bool
	// EnumerableNames makes named properties show in for-in.
	EnumerableNames bool

	indexed bool
}

type exotic = Properties[any]

// Member is the table row that declares p.
func (p Properties[T]) Member() Member {
	x := &exotic{
		NamedFirst: p.NamedFirst, EnumerableNames: p.EnumerableNames, indexed: p.Length != nil,
		Length: func(self any) int {
			if p.Length == nil {
				return 0
			}
			return p.Length(self.(T))
		},
		Item: func(c Call, self any, i int) any { return p.Item(c, self.(T), i) },
		Names: func(self any) []string {
			if p.Names == nil {
				return nil
			}
			return p.Names(self.(T))
		},
		Named: func(c Call, self any, name string) (any, bool) {
			if p.Named == nil {
				return nil, false
			}
			return p.Named(c, self.(T), name)
		},
		SetNamed: func(c Call, self any, name string) bool { return p.SetNamed != nil && p.SetNamed(c, self.(T), name) },
		DeleteNamed: func(c Call, self any, name string) {
			if p.DeleteNamed != nil {
				p.DeleteNamed(c, self.(T), name)
			}
		},
	}
	if p.SetItem != nil {
		x.SetItem = func(c Call, self any, i int) { p.SetItem(c, self.(T), i) }
	}
	return Member{exotic: x}
}

// exoticObject holds the traps of one wrapper that has indexed or named properties.
type exoticObject struct {
	*Realm
	*exotic
	self any
}

func (r *Realm) exoticProxy(target *goja.Object, self any, x *exotic) *goja.Object {
	o := &exoticObject{r, x, self}
	return r.VM.ToValue(r.VM.NewProxy(target, &goja.ProxyTrapConfig{
		Get: o.get, GetIdx: o.getIndex, Set: o.set, Has: o.has,
		DeleteProperty: o.remove, OwnKeys: o.keys, GetOwnPropertyDescriptor: o.describe,
	})).(*goja.Object)
}

func parseIndex(name string) (int, bool) {
	if name == "" || name[0] < '0' || name[0] > '9' || name[0] == '0' && name != "0" {
		return 0, false
	}
	i, err := strconv.Atoi(name)
	return i, err == nil && i < math.MaxUint32
}

// own is the indexed or named property of that name, or nil.
func (o *exoticObject) own(target *goja.Object, name string) goja.Value {
	if i, ok := parseIndex(name); ok && i < o.Length(o.self) {
		return o.Value(o.Item(Call{Realm: o.Realm}, o.self, i))
	} else if ok && o.indexed {
		return nil
	}
	if value, ok := o.Named(Call{Realm: o.Realm}, o.self, name); ok && (o.NamedFirst || !o.inherited(target, name)) {
		return o.Value(value)
	}
	return nil
}

func (o *exoticObject) inherited(target *goja.Object, name string) bool {
	return o.reflectOn(trapHas, target, name).ToBoolean()
}

func (o *exoticObject) get(target *goja.Object, name string, _ goja.Value) goja.Value {
	if !o.NamedFirst {
		if value := target.Get(name); value != nil {
			return value
		}
	}
	if value := o.own(target, name); value != nil {
		return value
	}
	if value := target.Get(name); value != nil {
		return value
	}
	return goja.Undefined()
}

func (o *exoticObject) getIndex(target *goja.Object, i int, receiver goja.Value) goja.Value {
	if 0 <= i && i < o.Length(o.self) {
		return o.Value(o.Item(Call{Realm: o.Realm}, o.self, i))
	}
	return o.get(target, strconv.Itoa(i), receiver)
}

func (o *exoticObject) set(target *goja.Object, name string, value, _ goja.Value) (done bool) {
	o.perform(func() { done = o.store(target, name, value) })
	return done
}

func (o *exoticObject) store(target *goja.Object, name string, value goja.Value) bool {
	call := Call{Realm: o.Realm, Args: []goja.Value{value}}
	if i, ok := parseIndex(name); ok && o.SetItem != nil {
		o.SetItem(call, o.self, i)
		return true
	} else if ok && o.indexed {
		return false
	}
	return o.SetNamed(call, o.self, name) || o.reflectOn(trapSet, target, name, value).ToBoolean()
}

func (o *exoticObject) has(target *goja.Object, name string) bool {
	return o.inherited(target, name) || o.own(target, name) != nil
}

func (o *exoticObject) remove(target *goja.Object, name string) bool {
	if o.own(target, name) != nil {
		o.perform(func() { o.DeleteNamed(Call{Realm: o.Realm}, o.self, name) })
		return o.own(target, name) == nil
	}
	return target.Delete(name) == nil
}

func (o *exoticObject) keys(target *goja.Object) *goja.Object {
	var keys []any
	seen := map[string]bool{}
	indices := make([]string, o.Length(o.self))
	for i := range indices {
		indices[i] = strconv.Itoa(i)
	}
	for _, name := range slices.Concat(indices, o.Names(o.self), target.GetOwnPropertyNames()) {
		if !seen[name] {
			seen[name] = true
			keys = append(keys, name)
		}
	}
	for _, symbol := range target.Symbols() {
		keys = append(keys, symbol)
	}
	return o.VM.NewArray(keys...)
}

func (o *exoticObject) describe(target *goja.Object, name string) goja.PropertyDescriptor {
	if value := o.own(target, name); value != nil {
		_, indexed := parseIndex(name)
		return goja.PropertyDescriptor{
			Value: value, Configurable: goja.FLAG_TRUE,
			Writable: goja.ToFlag(o.EnumerableNames), Enumerable: goja.ToFlag(indexed || o.EnumerableNames),
		}
	}
	return o.ownDescriptor(target, name)
}

// namedGlobals sits in the global object's prototype chain, where a proxy would slow every miss.
type namedGlobals struct {
	realm *Realm
	*exotic
}

func (g namedGlobals) Get(name string) goja.Value {
	if value, ok := g.Named(Call{Realm: g.realm}, g.realm.Global, name); ok {
		return g.realm.Value(value)
	}
	return nil
}

func (g namedGlobals) Has(name string) bool        { return g.Get(name) != nil }
func (g namedGlobals) Set(string, goja.Value) bool { return false }
func (g namedGlobals) Delete(string) bool          { return false }
func (g namedGlobals) Keys() []string              { return nil }
