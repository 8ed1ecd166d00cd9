package worker

import (
	"context"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/pipe"
	"github.com/hesod/hesod/session/pages"
)

// Runner stands for a pages.Runner in a worker. It takes one call at a time.
type Runner struct {
	pool    *Pool
	process *process
	id      int
	inbox   chan *message
}

// Crash is the end of a runner's worker during a call.
type Crash struct {
	// Cause is what to tell the caller, if this call is to blame.
	Cause *fault.Error
	// Blamed says that it is. Otherwise the call may well succeed on another worker.
	Blamed bool
	// Suspected says that some page on the worker is, so that this call is best tried alone.
	Suspected bool
}

func (c *Crash) Error() string { return c.Cause.Message }

// Alive reports whether the runner's worker was still there a moment ago.
func (r *Runner) Alive() bool {
	select {
	case <-r.process.gone:
		return false
	default:
		return true
	}
}

// Close ends the runner's pages. It may not be called during a call.
func (r *Runner) Close() { r.pool.release(r) }

// Do carries out a call, whose first request will have the id nextRequest, and answers its host's calls from h.
func (r *Runner) Do(ctx context.Context, call pages.Call, nextRequest int, h pages.Host) (pages.Reply, *Crash) {
	pipe.BeginCall()
	defer pipe.EndCall()
	p := r.process
	p.send(&message{Runner: r.id, Kind: callMessage, Call: &call, Number: int64(nextRequest)})
	stopper := &stopper{runner: r}
	defer stopper.callOff()
	defer context.AfterFunc(ctx, func() { stopper.begin(fault.Of(ctx)) })()
	for m := r.next(); m != nil; m = r.next() {
		if m.Kind == replyMessage {
			return *m.Reply, nil
		}
		r.serve(m, h)
	}
	if <-p.gone; stopper.callOff() { // a script that was interrupted gets no second chance
		return pages.Reply{}, &Crash{Cause: fault.Of(ctx), Blamed: true}
	}
	return pages.Reply{}, r.crash()
}

// next gives the runner's next message, or nil if its worker has ended.
func (r *Runner) next() *message {
	p := r.process
	select {
	case m := <-r.inbox:
		return m
	case p.reading <- struct{}{}:
		defer func() { <-p.reading }()
	}
	if len(r.inbox) > 0 {
		return <-r.inbox
	}
	for {
		m, err := p.in.receive()
		if err != nil {
			p.kill()
			return nil
		}
		if to := r.pool.route(p, m); to == r {
			return m
		} else if to != nil {
			to.inbox <- m // its call is under way, so this waits only while its session journals
		}
	}
}

func (r *Runner) crash() *Crash {
	p := r.process
	if p.cause == nil {
		return &Crash{Cause: fault.New("page_crashed", "the page's worker was killed")}
	}
	return &Crash{p.cause, !p.shared, true}
}

func (r *Runner) serve(m *message, h pages.Host) {
	answer := &message{Runner: r.id, Kind: answerMessage}
	switch m.Kind {
	case sendMessage:
		h.Send(*m.Request)
	case abortMessage:
		h.Abort(int(m.Number))
	case setCookieMessage:
		h.SetCookie(m.Name, string(m.Data), m.CrossSite)
	case storeMessage:
		h.Store(*m.Change)
	case checkpointMessage:
		h.Checkpoint(m.Data)
	case awaitMessage:
		answer.Wake = new(h.Await(m.Number))
	case cookiesMessage:
		answer.Cookies = h.Cookies(m.Name, m.CrossSite)
	case storageMessage:
		answer.Items = h.Storage(m.Name)
	case pageIDMessage:
		answer.Name = h.NewPageID()
	}
	if m.Kind >= awaitMessage {
		r.process.send(answer)
	}
}
