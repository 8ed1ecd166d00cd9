package loop

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/internal/fault"
)

// Urgency says how a request bears on settling.
type Urgency struct {
	// Patience is how long an action waits for the response, in milliseconds.
	Patience int64
	// KeepAlive lets the request outlive its document.
	KeepAlive bool
	// Unseen says that the page never learns of the response, as with a beacon, so time may skip past it.
	Unseen bool
}

// Flight is a request whose response the page has not seen.
type Flight struct {
	Urgency
	id      int
	url     string
	scope   *Scope
	cause   cause
	done    func(*host.Response)
	arrived *host.Response
}

// Send starts one exchange. Unless it is aborted, done runs later in a task of its own.
func (s *Scope) Send(request host.Request, urgency Urgency, done func(*host.Response)) *Flight {
	if s.now < s.arrears {
		// The request leaves in the present, and its timeout must count from there.
		s.postpone(s.fresh, s.arrears-s.now)
		s.now = s.arrears
	}
	if c := s.current; c.Waited > 0 {
		c.Polls, c.Period, c.Waited = c.Polls+1, c.Waited, 0
	}
	f := &Flight{Urgency: urgency, url: request.URL, scope: s, cause: *s.current, done: done}
	f.cause.Requests++
	f.cause.Burst, f.cause.Nesting = 0, 0
	// A long poll asks the same endpoint again as soon as it is answered; its rounds share one patience.
	if endpoint, _, _ := strings.Cut(request.URL, "?"); endpoint != f.cause.Endpoint {
		f.cause.Endpoint, f.cause.Patience = endpoint, s.now+urgency.Patience
	}
	f.id = s.host.Send(request)
	s.flights = append(s.flights, f)
	return f
}

// Abort gives the request up; done will not run. The flight may be nil.
func (f *Flight) Abort() {
	if f != nil {
		f.done = nil
		f.scope.abortFlights(func(other *Flight) bool { return other == f })
	}
}

// Block waits for the response and runs done at once, with no task between, as a synchronous request does.
func (f *Flight) Block() {
	s, start := f.scope, f.scope.now
	if s.blockedCall != s.call {
		s.blocked, s.blockedCall = 0, s.call
	}
	deadline := start + forever
	if s.Impatient {
		deadline = start + mostWaiting - s.blocked
	}
	for f.arrived == nil && f.done != nil && s.stop == nil && s.now < deadline {
		s.await(deadline - s.now)
	}
	s.blocked += s.now - start
	if f.arrived == nil && f.done != nil {
		s.fail(func(other *Flight) bool { return other == f })
	}
	f.deliver()
}

func (f *Flight) deliver() {
	if done := f.done; done != nil {
		f.done = nil
		done(f.arrived)
	}
}

func (l *Loop) abortFlights(which func(*Flight) bool) (aborted []*Flight) {
	l.flights = slices.DeleteFunc(l.flights, func(f *Flight) bool {
		if !which(f) {
			return false
		}
		l.host.Abort(f.id)
		aborted = append(aborted, f)
		return true
	})
	return aborted
}

// fail ends requests because the call was stopped or will wait no longer; the page sees a network error.
func (l *Loop) fail(which func(*Flight) bool) {
	for _, f := range l.abortFlights(which) {
		l.land(f, &host.Response{ID: f.id, Err: cmp.Or(l.stop, fault.New("timeout", "the request held the page for too long"))})
	}
}

func (l *Loop) land(f *Flight, response *host.Response) {
	f.arrived, l.lastResponse = response, l.now
	l.tasks = append(l.tasks, task{f.scope, f.cause, f.deliver})
}

// await lets real time pass, and reports whether a response came.
func (l *Loop) await(limit int64) bool {
	wake := l.host.Await(limit)
	l.now += wake.Elapsed
	if wake.Stop != nil {
		l.stop = wake.Stop
	}
	if wake.Response == nil {
		return false
	}
	if i := slices.IndexFunc(l.flights, func(f *Flight) bool { return f.id == wake.Response.ID }); i >= 0 {
		l.land(l.flights[i], wake.Response)
		l.flights = slices.Delete(l.flights, i, i+1)
	}
	return true
}

// LastResponse is when the latest response came.
func (l *Loop) LastResponse() int64 { return l.lastResponse }

// Busy reports whether the page is waiting for a response.
func (l *Loop) Busy() bool {
	return slices.ContainsFunc(l.flights, func(f *Flight) bool { return !f.Unseen && !f.scope.closed })
}
