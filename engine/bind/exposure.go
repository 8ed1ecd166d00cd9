package bind

type concealer struct {
	applies func(global any) bool
	lacks   func(iface, member string) bool
}

var concealers []concealer

// Conceal adds a rule for what the realms of some globals lack, as an insecure
// page lacks crypto.subtle. The member is "" for the interface's own name on
// the global object. Call it from an init function.
func Conceal(applies func(global any) bool, lacks func(iface, member string) bool) {
	concealers = append(concealers, concealer{applies, lacks})
}

// exposure has a bit for each rule that applies to a realm.
type exposure uint64

func exposureOf(global any) (e exposure) {
	for i, rule := range concealers {
		if rule.applies(global) {
			e |= 1 << i
		}
	}
	return e
}

func (e exposure) shows(iface, member string) bool {
	for i, rule := range concealers {
		if e&(1<<i) != 0 && rule.lacks(iface, member) {
			return false
		}
	}
	return true
}
