package loop

import "github.com/hesod/hesod/internal/fifo"

// Scope owns the tasks, timers and requests of one document, which end with it.
type Scope struct {
	*Loop
	// Impatient bounds how long the scope's synchronous requests may hold one call.
	Impatient bool
	closed    bool
	onClose   []func()
	// blocked is how long they have held the call numbered blockedCall.
	blocked     int64
	blockedCall int
}

// NewScope makes an open scope.
func (l *Loop) NewScope() *Scope { return &Scope{Loop: l} }

// Close drops the scope's tasks and timers, and aborts its requests but for those kept alive that have no answer yet.
func (s *Scope) Close() {
	s.closed = true
	s.abortFlights(func(f *Flight) bool { return f.scope == s && (!f.KeepAlive || f.begun) })
	s.sweepTimers()
	for len(s.onClose) > 0 {
		fifo.Shift(&s.onClose)()
	}
}

// OnClose has Close call f, which must run no script.
func (s *Scope) OnClose(f func()) { s.onClose = append(s.onClose, f) }

// Closed reports whether Close was called.
func (s *Scope) Closed() bool { return s.closed }

// Queue runs a task after those already queued.
func (s *Scope) Queue(run func()) {
	next := *s.current
	if next.Burst++; next.Burst > longestBurst {
		s.schedule(&Timer{scope: s, delay: 1, run: run, cause: s.current, throttled: true})
		return
	}
	s.tasks = append(s.tasks, task{s, next, run})
}
