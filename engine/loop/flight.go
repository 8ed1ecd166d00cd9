package loop

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/fifo"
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

// Flight is a request whose response the page has not seen to its end.
type Flight struct {
	Urgency
	id    int
	url   string
	scope *Scope
	cause cause
	done  func(*host.Response)
	// arrived holds what has landed and is not yet delivered.
	arrived []*host.Response
	// begun says that a part has landed, and wokeIn during which call the latest did.
	begun  bool
	wokeIn int
	stream *stream
}

// Send starts one exchange. Unless it is aborted, done runs later in a task of its own, once for each part.
func (s *Scope) Send(request host.Request, urgency Urgency, done func(*host.Response)) *Flight {
	f := &Flight{Urgency: urgency, url: request.URL, scope: s, cause: s.depart(request.URL, urgency.Patience), done: done}
	f.id = s.host.Send(request)
	s.flights = append(s.flights, f)
	return f
}

// catchUp brings the clock to the present, from which the running task's timers then count.
func (l *Loop) catchUp() {
	if l.now < l.arrears {
		l.postpone(l.fresh, l.arrears-l.now)
		l.now = l.arrears
	}
}

// depart notes that the running task sends something, and gives the cause of the answer.
func (l *Loop) depart(url string, patience int64) cause {
	l.catchUp() // it leaves in the present, and its timeout must count from there
	if c := l.current; c.Waited > 0 {
		c.Polls, c.Period, c.Waited = c.Polls+1, c.Waited, 0
	}
	next := *l.current
	next.Requests++
	next.Burst, next.Nesting = 0, 0
	// A long poll asks the same endpoint again as soon as it is answered; its rounds share one patience.
	if endpoint, _, _ := strings.Cut(url, "?"); endpoint != next.Endpoint {
		next.Endpoint, next.Patience = endpoint, l.now+patience
	}
	return next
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
	for len(f.arrived) == 0 && f.done != nil && s.stop == nil && s.now < deadline {
		s.await(deadline - s.now)
	}
	s.blocked += s.now - start
	if len(f.arrived) == 0 && f.done != nil {
		s.fail(func(other *Flight) bool { return other == f })
	}
	f.deliver()
}

func (f *Flight) deliver() {
	done := f.done
	if done == nil || len(f.arrived) == 0 {
		return
	}
	response := fifo.Shift(&f.arrived)
	if !response.More {
		f.done = nil
	}
	if f.stream != nil {
		f.heard(response)
	}
	done(response)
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
	if !f.open() {
		l.lastResponse = l.now
	}
	f.arrived, f.begun, f.wokeIn = append(f.arrived, response), true, l.call
	l.tasks = append(l.tasks, task{f.scope, f.cause, f.deliver})
}

// await lets real time pass, and reports whether a response came that this call had not heard from.
func (l *Loop) await(limit int64) (news bool) {
	wake := l.host.Await(limit)
	l.now += wake.Elapsed
	if wake.Stop != nil {
		l.stop = wake.Stop
	}
	if wake.Response == nil {
		return false
	}
	i := slices.IndexFunc(l.flights, func(f *Flight) bool { return f.id == wake.Response.ID })
	if i < 0 {
		return true
	}
	f := l.flights[i]
	news = !f.begun || f.wokeIn != l.call
	if f.open() && wake.Elapsed == 0 && limit > 0 {
		l.now++ // or a stream that never pauses would stop the clock
	}
	l.land(f, wake.Response)
	switch {
	case !wake.Response.More:
		l.flights = slices.Delete(l.flights, i, i+1)
	case f.scope.closed:
		f.Abort()
	}
	return news
}

// LastResponse is when the latest response came.
func (l *Loop) LastResponse() int64 { return l.lastResponse }

// Busy reports whether the page is waiting for a response. An open stream does not count.
func (l *Loop) Busy() bool {
	return slices.ContainsFunc(l.flights, func(f *Flight) bool { return !f.Unseen && !f.scope.closed && !f.open() })
}
