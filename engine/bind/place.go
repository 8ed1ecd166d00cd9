package bind

import (
	"cmp"

	"github.com/dop251/goja"
)

// Place is where one global object after another lives, as windows do in a
// frame. Other realms never hold the object, only a proxy of its place, which
// is the standard's WindowProxy.
type Place interface{ Occupant() Occupant }

// Occupant is a realm's Global that other realms can reach.
type Occupant interface {
	Place() Place
	Realm() *Realm
	// Admits reports whether another realm's Global may see this one's objects.
	Admits(visitor any) bool
}

var (
	outside func(viewer *Realm, place Place) *goja.Object
	homes   = map[string]func(any) *Realm{}
)

// DefineOutside declares the object that a realm finds at a place whose occupant does not admit it.
func DefineOutside(build func(viewer *Realm, place Place) *goja.Object) { outside = build }

// DefineHome says in which realm the wrappers of an interface are made, whoever
// asks first. Where home gives nil, and for other interfaces, it is the realm that asks.
func DefineHome[T any](name string, home func(T) *Realm) {
	homes[name] = func(v any) *Realm { return home(v.(T)) }
}

// foreignWrapper is the stand-in for v's wrapper if that belongs to another realm, or else nil.
func (r *Realm) foreignWrapper(v any, c *class) *goja.Object {
	if c == r.globalClass {
		if occupant, ok := v.(Occupant); ok {
			return r.proxyOfPlace(occupant.Place())
		}
	}
	var home *Realm
	if c.home != nil {
		if home = c.home(v); home != nil && home != r {
			r.meet(home)
		}
	}
	if home = cmp.Or(r.holderOf(v), home); home == nil || home == r {
		return nil
	}
	return r.adopt(home.Wrap(v)).(*goja.Object)
}

func (r *Realm) proxyOfPlace(place Place) *goja.Object {
	if place.Occupant() == r.Global {
		return r.global
	}
	return r.standInFor(&standIn{place: place})
}

// occupantBehind is the present occupant if object is the proxy of a place, or else nil.
func occupantBehind(object *goja.Object) any {
	if s := standInOf(object); s != nil && s.place != nil {
		return s.place.Occupant()
	}
	return nil
}

// IsPlace reports whether object is the proxy of a place.
func (r *Realm) IsPlace(object *goja.Object) bool {
	return r.membrane != nil && occupantBehind(object) != nil
}

func (r *Realm) lookInto(place Place) (*Realm, *goja.Object) {
	if occupant := place.Occupant(); occupant.Admits(r.Global) {
		home := occupant.Realm()
		return home, home.global
	}
	return r, r.Kept(place, "outside", func() any { return outside(r, place) }).(*goja.Object)
}

// useOutside is a member of the viewer's own global, called on a place that shows only its outside.
func (r *Realm) useOutside(outside *goja.Object, m *Member, args []goja.Value) goja.Value {
	value := outside.Get(m.name)
	switch {
	case m.call != nil:
		return r.reflectOn(trapApply, value, outside, args)
	case len(args) > 0:
		r.Check(outside.Set(m.name, args[0]))
	}
	return value
}

// operateOnPlace is forward for a proxy that can promise nothing, since the next occupant starts afresh.
func (r *Realm) operateOnPlace(s *standIn, t trap, args []goja.Value) goja.Value {
	switch t {
	case trapIsExtensible:
		return r.VM.ToValue(true)
	case trapPreventExtensions:
		return r.VM.ToValue(false)
	case trapSetPrototype:
		return r.VM.ToValue(args[0].SameAs(r.forward(s, trapGetPrototype)))
	case trapDefine:
		if configurable := args[1].(*goja.Object).Get("configurable"); configurable != nil && !configurable.ToBoolean() {
			return r.VM.ToValue(false)
		}
	default:
	}
	result := r.forward(s, t, args...)
	if descriptor, ok := result.(*goja.Object); ok && t == trapDescribe {
		r.Check(descriptor.Set("configurable", true))
	}
	return result
}
