package hesodtest

import (
	"slices"
	"testing"
)

// Session makes calls on one session, through its daemon's first connection.
type Session struct {
	Daemon *Daemon
	ID     string
}

// NewSession calls session.new.
func (d *Daemon) NewSession(params ...any) *Session {
	d.t.Helper()
	return &Session{d, d.Call("session.new", params...).Text("session_id")}
}

// Open serves the routes, starts a daemon, and opens "/" in a new session.
func Open(t testing.TB, routes Routes) (*Session, *Site) {
	t.Helper()
	site := Serve(t, routes)
	s := Start(t).NewSession()
	s.Call("open", "url", site.URL+"/").OK()
	return s, site
}

// Send is Client.Send with the session's id.
func (s *Session) Send(method string, params ...any) *Pending {
	s.Daemon.t.Helper()
	return s.Daemon.Send(method, slices.Concat(params, []any{"session_id", s.ID})...)
}

// Call is Client.Call with the session's id.
func (s *Session) Call(method string, params ...any) Reply {
	s.Daemon.t.Helper()
	return s.Send(method, params...).Wait()
}

// Eval gives the value of a script, which must not throw.
func (s *Session) Eval(js string) Reply {
	s.Daemon.t.Helper()
	return s.Call("eval", "js", js).At("value")
}

// WantText expects the page's text to match a pattern, in which * stands for any run of characters.
func (s *Session) WantText(pattern string) {
	s.Daemon.t.Helper()
	s.Call("read", "only", []string{"text"}).At("text").Want(encode(s.Daemon.t, pattern))
}
