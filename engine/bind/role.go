package bind

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
	"github.com/hesod/hesod/engine/wrapped"
)

// role is what this package knows of one of script's objects. The object holds it, so that no table keeps the object alive.
type role struct {
	// Value holds the object's stand-in in the first other realm to see it.
	wrapped.Value
	// shows is set on a wrapper and on its stand-ins.
	shows *tie
	// standIn is set on such a proxy and on its target.
	standIn *standIn
}

func ensureRole(object *goja.Object) *role {
	hidden := native.HiddenOf(object)
	if hidden.Bound == nil {
		hidden.Bound = new(role)
	}
	return hidden.Bound.(*role)
}

// roleOf reads the role of an object, which may be nil, without making one.
func roleOf(object *goja.Object) role {
	if known, ok := native.PeekHidden(object).Bound.(*role); ok {
		return *known
	}
	return role{}
}

// shownBy gives the tie of one of this realm's wrappers or stand-ins for one, and nil for any other object.
func (r *Realm) shownBy(object *goja.Object) *tie {
	if t := roleOf(object).shows; t != nil && t.realm == r {
		return t
	}
	return nil
}

func standInOf(object *goja.Object) *standIn { return roleOf(object).standIn }
