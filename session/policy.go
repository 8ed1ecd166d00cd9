package session

import (
	"github.com/hesod/hesod/cassette"
	"github.com/hesod/hesod/session/journal"
)

// reach decides whether a request may go to a private address. The caller's own
// may, and those of pages that came from one. A public page may only navigate
// back to a private origin that the caller opened, as a sign-in does.
func (p *profile) reach(f *flight, publicOnly bool) cassette.Reach {
	known, origin := p.origins, f.url.Origin()
	if !publicOnly && (f.From == "" || known.Private[f.From] || f.Navigation && known.Opened[origin] && known.Private[origin]) {
		return cassette.PrivateToo
	}
	return cassette.PublicOnly
}

// learn notes who answered. An origin that was public once stays so, which defeats DNS rebinding.
func (p *profile) learn(woke *journal.Woke) {
	if woke.Origin == "" || woke.Answer.Err != nil {
		return
	}
	if private, known := p.origins.Private[woke.Origin]; private || !known {
		p.origins.Private[woke.Origin] = woke.Answer.Private
	}
	if woke.Typed {
		p.origins.Opened[woke.Origin] = true
	}
}
