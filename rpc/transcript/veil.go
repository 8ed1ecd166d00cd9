package transcript

import (
	"encoding/json"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/hesod/hesod/adapters"
	"github.com/hesod/hesod/adapters/supervisor"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/scrub"
	"github.com/hesod/hesod/session/pages"
	"github.com/hesod/hesod/session/secrets"
)

// Veil masks the secrets that hesod knows of in one run's events. It belongs to the run until that has ended.
type Veil struct {
	// own holds the secrets of this machine, and session those of a lent session.
	own     *scrub.Table
	session *secrets.Watch
	// ownDistinct are those of own that are followed through fragments.
	ownDistinct []string
	message     pieces
	// unmasked holds the events that had a secret of the session's, which a plat replaces with its stand-in.
	unmasked map[int]*adapters.Event
	// keyCalls are the ids of the calls that typed one character of a password.
	keyCalls map[string]bool
	// unplaced has, by the id of a call, the arguments that no field took, and guessed those of their texts that look like passwords.
	unplaced map[string][]string
	guessed  *scrub.Table
}

// NewVeil masks the passwords, the credentials in an environment and, unless it is nil, a session's secrets.
func NewVeil(passwords, env []string, session *secrets.Watch) *Veil {
	v := &Veil{own: &scrub.Table{Mask: pages.Mask}, session: session, unmasked: map[int]*adapters.Event{}, keyCalls: map[string]bool{}}
	v.unplaced, v.guessed = map[string][]string{}, &scrub.Table{Mask: pages.Mask}
	for _, password := range passwords {
		v.own.Add(password, scrub.Password)
	}
	for _, entry := range env {
		name, value, _ := strings.Cut(entry, "=")
		if scrub.KindOfName(name) >= scrub.Token && scrub.LooksSecret(value) && !filepath.IsAbs(value) {
			v.own.Add(value, scrub.Token)
		}
		// A proxy's or a database's address may hold one under any name. A word, such as "postgres", gives nothing away.
		if address, err := url.Parse(value); err == nil {
			if password, _ := address.User.Password(); scrub.LooksSecret(password) {
				v.own.Add(password, scrub.Password)
			}
		}
	}
	v.ownDistinct = spellings(v.own.Distinct())
	return v
}

// Edit masks an event in place.
func (v *Veil) Edit(e *adapters.Event) {
	var distinct []string
	if v.session != nil {
		hideAnnounced(e)
		unmasked := *e
		changed := v.hideTyping(e)
		v.session.Use(func(table *scrub.Table) {
			if changed = rewriteEvent(e, table, modeFor(e)) || changed; e.Fragment {
				distinct = spellings(append(table.Distinct(), v.guessed.Distinct()...))
			}
		})
		if changed = rewriteEvent(e, v.guessed, modeFor(e)) || changed; changed && !e.Fragment {
			v.unmasked[e.Sequence] = clone(&unmasked)
		}
	}
	fragment := e.Content
	rewriteEvent(e, v.own, modeFor(e))
	switch {
	case e.Fragment && v.message.add(fragment, distinct, v.ownDistinct):
		e.Content = ""
		withhold(e)
	case !e.Fragment && e.Kind == adapters.Message: // other events may come between a message's fragments
		v.message.tail = v.message.tail[:0]
	}
}

func isObject(text []byte) bool { return json.Valid(text) && rawjson.KindOf(text) == rawjson.Object }

// Text masks something that the agent or its engine said.
func (v *Veil) Text(text string) string {
	if v.session == nil {
		return v.textWith(&scrub.Table{}, text)
	}
	v.session.Use(func(table *scrub.Table) { text = v.textWith(table, text) })
	return text
}

// textWith gives a session's secrets what its table has for them, and then masks any other.
func (v *Veil) textWith(session *scrub.Table, text string) string {
	for _, table := range [...]*scrub.Table{session, v.guessed, v.own} {
		text = table.RewriteString(text, scrub.Prose)
	}
	return text
}

// EditExit masks the end of a run in place.
func (v *Veil) EditExit(exit *supervisor.Exit) {
	if exit.Text, exit.Stderr = v.Text(exit.Text), v.Text(exit.Stderr); exit.Error != nil {
		exit.Error.Message = v.Text(exit.Error.Message)
	}
}
