package bind

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/wrapped"
)

// tie joins a Go value to what one realm has made for it. The wrapper holds it, and so does
// the value if that is a [wrapped.Holder]. For any other value the realm does, for as long as it lasts.
type tie struct {
	link  wrapped.Link
	realm *Realm
	value any
	// wrapper is nil until script is shown the value. It is a stand-in, with no class, if that is a Place or a role.
	class   *class
	wrapper *goja.Object
	kept    map[any]goja.Value
}

// heldTie is the tie that v holds, in whichever realm, or nil.
func heldTie(v any) *tie {
	if holder, ok := v.(wrapped.Holder); ok {
		// A copy of a value has the original's link, and so has a value that embeds another.
		if link := *holder.WrapperLink(); link != nil && link.To.(*tie).value == v {
			return link.To.(*tie)
		}
	}
	return nil
}

// tieOf gives this realm's tie to v, or nil.
func (r *Realm) tieOf(v any) *tie {
	if t := heldTie(v); t != nil && t.realm == r {
		return t
	}
	return r.ties[v]
}

func (r *Realm) ensureTie(v any) *tie {
	t := r.tieOf(v)
	if t != nil {
		return t
	}
	t = &tie{realm: r, value: v}
	if holder, ok := v.(wrapped.Holder); ok && isFree(holder.WrapperLink()) {
		t.link.To, *holder.WrapperLink() = t, &t.link
	} else {
		r.ties[v] = t
	}
	return t
}

// isFree reports whether a value has no link, or only that of the value from which it was copied.
func isFree(place **wrapped.Link) bool {
	return *place == nil || (*place).To.(*tie).value.(wrapped.Holder).WrapperLink() != place
}

// attach makes wrapper the object that shows v here.
func (r *Realm) attach(wrapper *goja.Object, v any, c *class) {
	t := r.ensureTie(v)
	t.class, t.wrapper, ensureRole(wrapper).shows = c, wrapper, t
}

// holderOf is the realm that has v's wrapper, if this one has met it, or else nil.
func (r *Realm) holderOf(v any) *Realm {
	if t := heldTie(v); t != nil && t.wrapper != nil && r.hasMet(t.realm) {
		return t.realm
	}
	return nil
}

// Kept gives the value that build made the first time for this owner and key,
// for attributes that must give the same object at every read. It lasts as long as the owner's wrapper would.
func (r *Realm) Kept(owner, key any, build func() any) goja.Value {
	t := r.ensureTie(owner)
	value := t.kept[key]
	if value == nil {
		if value = r.Value(build()); t.kept == nil {
			t.kept = map[any]goja.Value{}
		}
		t.kept[key] = value
	}
	return value
}

// ForgetKept makes [Realm.Kept] start again for the global and its parts, when it is given another document.
func (r *Realm) ForgetKept() {
	for _, t := range r.ties {
		t.kept = nil
	}
}
