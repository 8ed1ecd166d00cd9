package session

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/binary"
	"encoding/hex"
	"net/http"
	"slices"
	"sync"

	"github.com/hesod/hesod/cassette"
	"github.com/hesod/hesod/engine/fetch"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/version"
	"github.com/hesod/hesod/session/journal"
	"github.com/hesod/hesod/session/pages"
)

// Config is what a manager's sessions share.
type Config struct {
	// Transport is the network; nil is the real one.
	Transport http.RoundTripper
	// NoPrivateNetworks refuses private addresses to every session.
	NoPrivateNetworks bool
}

// Options are a session's own.
type Options struct {
	Seed              *uint64 `json:"seed,omitempty" help:"The seed of Math.random and crypto, below 2^53 (default: random)."`
	UserAgent         string  `json:"user_agent,omitempty" help:"The User-Agent to send."`
	NoJS              bool    `json:"no_js,omitempty" help:"Run none of the pages' scripts."`
	NoPrivateNetworks bool    `json:"no_private_networks,omitempty" help:"Refuse loopback and private addresses, even one that is asked for."`
}

// Info describes a session in a list.
type Info struct {
	ID    string           `json:"session_id"`
	Name  string           `json:"name,omitempty"`
	Steps int              `json:"steps" help:"How many calls it has journaled."`
	Pages []pages.PageInfo `json:"pages"`
}

// Manager holds sessions. It is safe for concurrent use.
type Manager struct {
	config Config

	mu       sync.Mutex
	sessions []*Session
	byKey    map[string]*Session
}

// NewManager makes a manager with no sessions.
func NewManager(config Config) *Manager {
	if config.Transport == nil {
		config.Transport = cassette.NewLive(cassette.Options{})
	}
	return &Manager{config: config, byKey: map[string]*Session{}}
}

func randomBytes(count int) []byte {
	random := make([]byte, count)
	_, _ = rand.Read(random) // it never fails
	return random
}

func (m *Manager) newLiveSession(o Options) (*Session, error) {
	options := journal.Options{UserAgent: cmp.Or(o.UserAgent, "hesod/"+version.Release), NoJS: o.NoJS}
	switch {
	case !fetch.IsValue(options.UserAgent):
		return nil, fault.Input(fault.InvalidArgument, "`user_agent` has a character that a header cannot hold")
	case o.Seed == nil:
		options.Seed = binary.LittleEndian.Uint64(randomBytes(8)) & journal.LargestSeed
		options.Entropy = randomBytes(journal.EntropySize)
	case *o.Seed > journal.LargestSeed:
		return nil, fault.Input(fault.InvalidArgument, "`seed` must be below 2^53")
	default:
		options.Seed = *o.Seed
	}
	s := newSession(options, &live{m.config.Transport, newPolicy(o.NoPrivateNetworks || m.config.NoPrivateNetworks)})
	s.id = "s" + hex.EncodeToString(randomBytes(8))
	return s, nil
}

// New starts a session that lasts until it is closed, and gives its id. The name may be empty.
func (m *Manager) New(name string, options Options) (id string, err error) {
	s, err := m.newLiveSession(options)
	if err != nil {
		return "", err
	}
	s.name = name
	s.publish()
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.byKey[name] != nil {
		return "", fault.Input("session_exists", "there is already a session named `%s`", name)
	}
	m.sessions, m.byKey[s.id] = append(m.sessions, s), s
	if name != "" {
		m.byKey[name] = s
	}
	return s.id, nil
}

// List describes the sessions, oldest first.
func (m *Manager) List() []Info {
	m.mu.Lock()
	defer m.mu.Unlock()
	list := []Info{}
	for _, s := range m.sessions {
		s.mu.Lock()
		list = append(list, s.listing)
		s.mu.Unlock()
	}
	return list
}

// publish brings the listing up to date, so that listing never waits for a call.
func (s *Session) publish() {
	info := Info{ID: s.id, Name: s.name, Steps: len(s.steps), Pages: []pages.PageInfo{}}
	for _, g := range s.groups {
		info.Pages = append(info.Pages, g.pages...)
	}
	s.mu.Lock()
	s.listing = info
	s.mu.Unlock()
}

// Close ends a session once its earlier calls are done. An empty key means the connection's own.
// The function that it gives must be called, and returns when the session has ended.
func (m *Manager) Close(ctx context.Context, key string) (wait func() error, err error) {
	s, err := m.session(ctx, key)
	if err != nil {
		return nil, err
	}
	m.forget(s)
	job := s.queue.admit(context.WithoutCancel(ctx), func() (any, error) {
		s.release()
		return nil, nil
	})
	return func() error {
		_, err := job()
		return err
	}, nil
}

func (m *Manager) forget(s *Session) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sessions = slices.DeleteFunc(m.sessions, func(other *Session) bool { return other == s })
	delete(m.byKey, s.id)
	delete(m.byKey, s.name)
}

func (m *Manager) lookUp(key string) *Session {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.byKey[key]
}
