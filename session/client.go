package session

import (
	"context"
	"sync"

	"github.com/hesod/hesod/internal/fault"
)

// client is one connection, which has a session of its own for calls that name none.
type client struct {
	options Options
	mu      sync.Mutex
	id      string
}

type clientKey struct{}

// Connect gives the context for one connection's calls. Its own session
// starts, with these options, when it is first used, and ends with disconnect.
func (m *Manager) Connect(ctx context.Context, options Options) (connected context.Context, disconnect func()) {
	c := &client{options: options}
	connected = context.WithValue(ctx, clientKey{}, c)
	return connected, func() {
		// A command's process would end before a goroutine had completed the record.
		if err := m.Finish(connected); err != nil {
			warn(ctx, []string{err.Error()})
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.id == "" {
			return
		}
		if job, err := m.Close(ctx, c.id); err == nil {
			// It waits for the session's last call, which the connection need not.
			go job() //nolint:errcheck // closing cannot fail
		}
	}
}

// session gives the one that an id or a name stands for, or with neither the connection's own.
func (m *Manager) session(ctx context.Context, key string) (*Session, error) {
	if key == "" {
		return m.ownSession(ctx)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if s := m.lookUp(key); s != nil {
		return s, nil
	}
	return nil, notFound(key)
}

func (m *Manager) ownSession(ctx context.Context) (*Session, error) {
	c, connected := ctx.Value(clientKey{}).(*client)
	if !connected {
		return nil, fault.Input(fault.MissingArg, "name the session: give `session_id`, or --session on the command line")
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	m.mu.Lock()
	s := m.byKey[c.id]
	m.mu.Unlock()
	if s != nil {
		return s, nil
	}
	starting, err := m.New(Naming{}, c.options)
	if err != nil {
		return nil, err
	}
	started, err := starting()
	if err != nil {
		return nil, err
	}
	c.id = started.(Started).ID
	warn(ctx, started.(Started).Warnings)
	return m.session(ctx, c.id)
}

// Check fails unless there is a session with this id or name. An empty key starts the connection's own.
func (m *Manager) Check(ctx context.Context, key string) error {
	_, err := m.session(ctx, key)
	return err
}

// Connected reports whether a call came over a connection, which sessions that are not persisted need.
func Connected(ctx context.Context) bool { return ctx.Value(clientKey{}) != nil }

// Unconnected gives a context that has no session of its own, as a command's has none.
func Unconnected(ctx context.Context) context.Context {
	return context.WithValue(ctx, clientKey{}, nil)
}

// Finish ends a connection's own session now if it is observed, so that the
// caller learns whether its record was completed. It is for a command's last moment.
func (m *Manager) Finish(ctx context.Context) error {
	c, connected := ctx.Value(clientKey{}).(*client)
	if !connected || c.options.Receipts == "" {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	id := c.id
	c.id = ""
	if id == "" {
		return nil
	}
	wait, err := m.Close(ctx, id)
	if err != nil {
		return err
	}
	return wait()
}
