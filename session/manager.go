package session

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/hesod/hesod/cassette"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/limits"
	"github.com/hesod/hesod/session/pages"
	"github.com/hesod/hesod/session/worker"
)

// cacheSize bounds the HTTP caches of all sessions together.
const cacheSize = 64 << 20

// Config is what a manager's sessions share. The zero value is ready for use.
type Config struct {
	// Transport is the network; nil is the real one.
	Transport http.RoundTripper
	// NoPrivateNetworks refuses private addresses to every session.
	NoPrivateNetworks bool
	// Home is the state folder; "" is the user's.
	Home string
	// LockPatience is how long to wait for a persisted session that another process has.
	LockPatience time.Duration
	// Limits holds those that differ from their defaults.
	Limits limits.Set
	// MemoryLimit, if set, stands for [limits.Memory].
	MemoryLimit int64
	// IdleAfter, if set, stands for [limits.IdleTime].
	IdleAfter time.Duration
	Log       *zap.Logger
	// Observe serves the sessions that ask for receipts.
	Observe Observe
}

// Manager holds sessions. It is safe for concurrent use.
type Manager struct {
	config  Config
	workers *worker.Pool
	caches  *cassette.Store

	mu       sync.Mutex
	sessions []*Session
	byKey    map[string]*Session
	// closing holds, by path, the persisted sessions whose files are about to be deleted.
	closing map[string]*Session
}

// NewManager makes a manager with no sessions.
func NewManager(config Config) *Manager {
	if config.Transport == nil {
		config.Transport = cassette.NewLive(cassette.Options{MaxResponseBytes: config.Limits.Of(limits.ResponseSize)})
	}
	config.MemoryLimit = cmp.Or(config.MemoryLimit, config.Limits.Of(limits.Memory))
	config.IdleAfter = cmp.Or(config.IdleAfter, config.Limits.Duration(limits.IdleTime))
	return &Manager{
		config: config, workers: worker.NewPool(config.MemoryLimit, cmp.Or(config.Log, zap.NewNop())),
		byKey: map[string]*Session{}, closing: map[string]*Session{}, caches: cassette.NewStore(cacheSize),
	}
}

// Home is the state folder, or "" for the user's.
func (m *Manager) Home() string { return m.config.Home }

// Warm gets ready for the first page, which a daemon can do while its client is still starting.
func (m *Manager) Warm() { m.workers.Warm() }

// Stop completes the records of the sessions that end with it, and ends the workers.
// Persisted sessions need nothing more: every answered call is already saved.
func (m *Manager) Stop() {
	m.endObserved()
	m.workers.Close()
}

func notFound(key string) error { return fault.Input("session_not_found", "no session `%s`", key) }

func nameTaken(name string) error {
	return fault.Input("session_exists", "there is already a session named `%s`; call it by that name, or close it first", name)
}

func (s *Session) key() string { return cmp.Or(s.name, s.id) }

// lookUp gives the session with this id or name, or nil. The manager must be locked.
func (m *Manager) lookUp(key string) *Session {
	if s := m.byKey[key]; s != nil || key == "" {
		return s
	}
	s := m.findStored(key)
	if s == nil || m.closing[s.path] != nil || m.byKey[s.name] != nil {
		return nil
	}
	m.add(s)
	return s
}

// add lists a session. The manager must be locked.
func (m *Manager) add(s *Session) {
	s.listing = Info{ID: s.id, Name: s.name, Persisted: s.path != "", Asleep: true, Pages: []pages.PageInfo{}}
	m.sessions, m.byKey[s.id], m.byKey[s.key()] = append(m.sessions, s), s, s
}

func (m *Manager) forget(s *Session) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.byKey[s.id] == s {
		m.sessions = slices.DeleteFunc(m.sessions, func(other *Session) bool { return other == s })
		delete(m.byKey, s.id)
		delete(m.byKey, s.name)
	}
}

// turn takes the session's next turn for a job, which finds the session in memory.
func (s *Session) turn(ctx context.Context, job func() (any, error)) func() (any, error) {
	return s.queue.admit(ctx, func() (any, error) {
		if s.ended != nil {
			return nil, s.ended
		}
		if s.profile == nil {
			if err := s.load(ctx); err != nil {
				return nil, err
			}
		}
		defer s.restLater()
		return job()
	})
}
