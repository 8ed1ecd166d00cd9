// Package session keeps browsing sessions: each has its own cookies, storage
// and pages, and a journal from which it can be made again.
//
// A [Manager] holds the sessions of a daemon and gives the verbs that act on
// them. Every page verb becomes one step: it is routed to the group of pages
// that it names, carried out in a worker process, and journaled with all that
// it sent and received. The session is that group's host, the engine's only way out.
//
// What lies beyond the host is a world. The live one is the network and the
// clock. A replay is the same session in another world, which answers from a
// plat; nothing else tells the two apart.
//
// Pages are only a cache of the journal. When a worker dies, a session has been
// idle, the daemon has restarted or a session was forked, a group makes its
// pages again by telling a new runner what it told the old one, from the last
// checkpoint on. Nothing is sent while it does.
package session

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hesod/hesod/session/cookies"
	"github.com/hesod/hesod/session/journal"
	"github.com/hesod/hesod/session/pages"
)

// Session is one browser profile. Its calls run one at a time, in the order they were admitted.
type Session struct {
	manager  *Manager
	id, name string
	queue    *queue
	// path is the file of a persisted session.
	path string
	// observed says that the session was made, in this process, with a record of its steps.
	observed bool
	// ended says why the session takes no more calls.
	ended    error
	idle     *time.Timer
	lastCall time.Time
	// warnings are for whoever made the session.
	warnings []string
	// fetched are the last step's downloads, until they are written.
	fetched []pages.Fetched
	// guest says that the step under way is a [Guest]'s.
	guest bool

	// loan is set while an agent has the session.
	loan atomic.Pointer[Loan]

	// profile is nil while a persisted session is only on disk.
	*profile

	mu      sync.Mutex
	listing Info
}

// profile is what a session holds in memory.
type profile struct {
	options journal.Options
	world   world
	log     *journal.Log
	// visit is set if the session is one of some [Siblings].
	visit *Visit
	// observer is nil if the session has none, or until a loaded one needs it.
	observer Observer
	// closingPlat is the hash of the plat that the session was made for, which the end of its record names.
	closingPlat string

	journal.Counters
	groups  []*group
	jar     *cookies.Jar
	storage storage
	origins journal.Origins
	entropy []byte
	search  journal.Search
}

func newProfile(options journal.Options, w world, log *journal.Log) *profile {
	p := &profile{
		options: options, world: w, log: log, jar: cookies.New(), storage: storage{}, entropy: options.Entropy,
		origins: journal.Origins{Private: map[string]bool{}, Opened: map[string]bool{}},
	}
	for _, write := range options.Start {
		p.apply(write)
	}
	return p
}

func (m *Manager) newSession(options journal.Options, w world) *Session {
	s := &Session{manager: m, queue: &queue{}, profile: newProfile(options, w, &journal.Log{})}
	if s.replaying() {
		s.log = journal.Held()
	}
	return s
}

func (p *profile) group(ordinal int) *group {
	if i := slices.IndexFunc(p.groups, func(g *group) bool { return g.Ordinal == ordinal }); i >= 0 {
		return p.groups[i]
	}
	return nil
}

// history gives every step so far.
func (s *Session) history() ([]*journal.Step, error) { return s.log.Steps() }

// release ends the session's pages and requests, and lets go of its journal.
func (s *Session) release() {
	if s.profile == nil {
		return
	}
	for _, g := range s.groups {
		g.release()
	}
	s.clearCache()
	s.log.Close()
	if s.observer != nil {
		s.observer.Release()
	}
	s.profile = nil
}
