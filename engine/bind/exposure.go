package bind

import "slices"

var concealers []func(global any, iface, member string) bool

// Conceal adds a rule for what a realm with this global lacks, as an insecure
// page lacks crypto.subtle. The member is "" for the interface's own name on
// the global object. Call it from an init function.
func Conceal(lacks func(global any, iface, member string) bool) {
	concealers = append(concealers, lacks)
}

func (r *Realm) exposes(iface, member string) bool {
	for _, lacks := range concealers {
		if lacks(r.Global, iface, member) {
			return false
		}
	}
	return true
}

// Borrow gives those members of an interface that have these names, for another interface that shows the same Go type.
func Borrow(iface string, names ...string) []Member {
	return slices.DeleteFunc(slices.Clone(classNamed(iface).members), func(m Member) bool { return !slices.Contains(names, m.name) })
}
