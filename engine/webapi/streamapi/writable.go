package streamapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
	"github.com/hesod/hesod/internal/fifo"
)

// Writable is a WritableStream.
type Writable struct {
	wrapped.Value
	realm      *bind.Realm
	sink       sink
	controller *writableController
	signal     dom.AbortSignal
	queue      queue

	state                 state
	failure               goja.Value
	writer                *writer
	started, backpressure bool

	// writes has a promise for each queued chunk that the sink has not seen.
	writes       []*webidl.Deferred
	closeRequest *webidl.Deferred
	abortRequest *abortRequest
	// busy says that the sink is writing or closing.
	busy bool
}

// sink takes a stream's chunks. Start gets the controller, write a chunk and the controller, and abort the reason.
type sink struct{ start, write, close, abort algorithm }

type abortRequest struct {
	*webidl.Deferred
	// reason is nil if the stream was already failing, and then the sink is not told.
	reason goja.Value
}

type writableController struct {
	wrapped.Value
	*Writable
}

func init() {
	bind.DefineFor[*Writable](bind.Interface{Name: "WritableStream", Construct: constructWritable, Members: writableMembers})
	bind.DefineFor[*writableController](bind.Interface{Name: "WritableStreamDefaultController", Members: func() []bind.Member {
		return []bind.Member{
			bind.Getter("signal", func(_ bind.Call, s *writableController) any { return &s.signal }),
			bind.Void("error", 0, func(c bind.Call, s *writableController) { s.fail(c.Arg(0)) }),
		}
	}})
}

func constructWritable(c bind.Call) any {
	webidl.NeedDictionary(c, 0)
	k := sink{abort: method(c, 0, "abort"), close: method(c, 0, "close"), start: method(c, 0, "start"), write: method(c, 0, "write")}
	if c.Option(0, "type") != nil {
		return bind.RangeError("A WritableStream has no type.")
	}
	return newWritable(c.Realm, queueFor(c, 1, 1), k)
}

func writableMembers() []bind.Member {
	return []bind.Member{
		bind.Getter("locked", func(_ bind.Call, s *Writable) any { return s.writer != nil }),
		webidl.AsyncMethod("abort", func(c bind.Call, s *Writable) any { return s.unlocked().abort(c.Arg(0)) }),
		webidl.AsyncMethod("close", func(_ bind.Call, s *Writable) any { return s.unlocked().close() }),
		bind.Method("getWriter", 0, func(_ bind.Call, s *Writable) any { return s.lock() }),
	}
}

func newWritable(r *bind.Realm, q queue, k sink) *Writable {
	s := &Writable{realm: r, queue: q, sink: k, backpressure: q.room() <= 0}
	s.controller = &writableController{Writable: s}
	webidl.Upon(r, k.start.call(r, s.controller), func() {
		s.started = true
		s.advance()
	}, func(reason goja.Value) {
		s.started = true
		s.sinkFailed(reason)
	})
	return s
}

func (s *Writable) unlocked() *Writable {
	webidl.Require(s.realm, s.writer == nil, "The WritableStream is locked to a writer.")
	return s
}

func (s *Writable) ended() bool   { return s.state == closed || s.state == errored }
func (s *Writable) closing() bool { return s.closeRequest != nil }

// close gives a promise that the sink has closed, after the writes before it.
func (s *Writable) close() any {
	if s.ended() || s.closing() {
		return bind.TypeError("Cannot close a writable stream that is closing, closed or errored.")
	}
	request := webidl.NewDeferred(s.realm)
	s.closeRequest = request
	if s.writer != nil && s.backpressure && s.state == open {
		s.writer.ready.Fulfil()
	}
	s.advance()
	return request.Promise
}

func (s *Writable) abort(reason goja.Value) goja.Value {
	if !s.ended() {
		s.signal.Abort(reason)
	}
	switch {
	case s.ended(): // a listener of the signal may have ended it
		return resolved(s.realm).Promise
	case s.abortRequest != nil:
		return s.abortRequest.Promise
	}
	request := &abortRequest{Deferred: webidl.NewDeferred(s.realm)}
	s.abortRequest = request
	if s.state == open {
		request.reason = reason
		s.fail(reason)
	}
	return request.Promise
}

// advance gives an idle sink the next thing to do.
func (s *Writable) advance() {
	switch {
	case !s.started, s.busy, s.ended():
	case s.state == erroring:
		s.finishErroring()
	case len(s.writes) > 0:
		s.writeNext()
	case s.closing():
		s.closeSink()
	}
}

func (s *Writable) writeNext() {
	request := fifo.Shift(&s.writes)
	s.busy = true
	webidl.Upon(s.realm, s.sink.write.run(s.realm, s.queue.chunks[0].value, s.controller), func() {
		s.busy = false
		request.Fulfil()
		s.queue.pop()
		s.updateBackpressure()
		s.advance()
	}, func(reason goja.Value) {
		s.busy = false
		request.Reject(reason)
		s.sinkFailed(reason)
	})
}

func (s *Writable) closeSink() {
	s.busy = true
	// An abort that comes during the close shares its outcome.
	settle := func(with func(*webidl.Deferred)) {
		with(s.closeRequest)
		if s.abortRequest != nil {
			with(s.abortRequest.Deferred)
		}
		s.busy, s.closeRequest, s.abortRequest = false, nil, nil
	}
	webidl.Upon(s.realm, s.sink.close.run(s.realm), func() {
		settle((*webidl.Deferred).Fulfil)
		s.state, s.failure, s.sink = closed, nil, sink{}
		if s.writer != nil {
			s.writer.closed.Fulfil()
		}
	}, func(reason goja.Value) {
		settle(func(d *webidl.Deferred) { d.Reject(reason) })
		s.sinkFailed(reason)
	})
}

func (s *Writable) updateBackpressure() {
	full := s.queue.room() <= 0
	if s.state != open || s.closing() || full == s.backpressure {
		return
	}
	s.backpressure = full
	if s.writer != nil && full {
		s.writer.ready = webidl.NewDeferred(s.realm)
	} else if s.writer != nil {
		s.writer.ready.Fulfil()
	}
}

// fail starts to error an open stream, which ends when the sink is idle.
func (s *Writable) fail(reason goja.Value) {
	if s.state != open {
		return
	}
	s.state, s.failure = erroring, reason
	if s.writer != nil {
		s.writer.ready = rejectedAnew(s.realm, s.writer.ready, reason)
	}
	s.advance()
}

func (s *Writable) sinkFailed(reason goja.Value) {
	s.fail(reason)
	s.advance()
}

func (s *Writable) finishErroring() {
	abort, request := s.sink.abort, s.abortRequest
	s.state, s.sink, s.abortRequest = errored, sink{}, nil
	s.queue.reset()
	for _, write := range take(&s.writes) {
		write.Reject(s.failure)
	}
	if request != nil && request.reason != nil {
		webidl.Upon(s.realm, abort.run(s.realm, request.reason), func() {
			request.Fulfil()
			s.rejectClosing()
		}, func(reason goja.Value) {
			request.Reject(reason)
			s.rejectClosing()
		})
		return
	}
	if request != nil {
		request.Reject(s.failure)
	}
	s.rejectClosing()
}

func (s *Writable) rejectClosing() {
	if s.closing() {
		s.closeRequest.Reject(s.failure)
		s.closeRequest = nil
	}
	if s.writer != nil {
		s.writer.closed.RejectQuietly(s.failure)
	}
}
