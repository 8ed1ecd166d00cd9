package session

import "github.com/hesod/hesod/cassette"

// policy decides which requests may reach private addresses. The caller's own
// may, and those of pages that came from one. A public page may only navigate
// back to a private origin that the caller opened, as a sign-in does.
type policy struct {
	// PublicOnly refuses private addresses to everyone.
	PublicOnly bool
	// Private says of each origin that has answered whether it always did so from a private address.
	Private map[string]bool
	// Opened holds the origins that the caller asked for.
	Opened map[string]bool
}

func newPolicy(publicOnly bool) policy {
	return policy{publicOnly, map[string]bool{}, map[string]bool{}}
}

func (p policy) reach(f *flight) cassette.Reach {
	origin := f.url.Origin()
	if !p.PublicOnly && (f.From == "" || p.Private[f.From] || f.Navigation && p.Opened[origin] && p.Private[origin]) {
		return cassette.PrivateToo
	}
	return cassette.PublicOnly
}

// learn notes who answered. An origin that was public once stays so, which defeats DNS rebinding.
func (p policy) learn(f *flight) {
	if f.answer.Err != nil {
		return
	}
	origin := f.url.Origin()
	if private, known := p.Private[origin]; private || !known {
		p.Private[origin] = f.answer.Private
	}
	if f.From == "" {
		p.Opened[origin] = true
	}
}
