package streamapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

const writerReleased = bind.TypeError("This writer has been released.")

// writer is a WritableStreamDefaultWriter.
type writer struct {
	wrapped.Value
	// stream is nil once the lock is released.
	stream        *Writable
	ready, closed *webidl.Deferred
}

func init() {
	bind.DefineFor[*writer](bind.Interface{
		Name: "WritableStreamDefaultWriter", Members: writerMembers,
		Construct: func(c bind.Call) any { return bind.Arg[*Writable](c, 0, "WritableStream").lock() },
	})
}

func writerMembers() []bind.Member {
	return []bind.Member{
		bind.Getter("closed", func(_ bind.Call, w *writer) any { return w.closed.Promise }),
		bind.Getter("ready", func(_ bind.Call, w *writer) any { return w.ready.Promise }),
		bind.Getter("desiredSize", func(c bind.Call, w *writer) any {
			s := w.held(c)
			return s.queue.desiredSize(s.state)
		}),
		webidl.AsyncMethod("abort", func(c bind.Call, w *writer) any { return w.held(c).abort(c.Arg(0)) }),
		webidl.AsyncMethod("close", func(c bind.Call, w *writer) any { return w.held(c).close() }),
		bind.Void("releaseLock", 0, func(_ bind.Call, w *writer) { w.release() }),
		webidl.AsyncMethod("write", func(c bind.Call, w *writer) any { return w.write(c.Realm, c.Arg(0)) }),
	}
}

func (s *Writable) lock() *writer {
	w := &writer{stream: s.unlocked(), ready: webidl.NewDeferred(s.realm), closed: webidl.NewDeferred(s.realm)}
	s.writer = w
	switch {
	case s.failure != nil:
		w.ready.RejectQuietly(s.failure)
	case s.state == closed, s.closing(), !s.backpressure:
		w.ready.Fulfil()
	}
	switch s.state {
	case closed:
		w.closed.Fulfil()
	case errored:
		w.closed.RejectQuietly(s.failure)
	}
	return w
}

func (w *writer) held(c bind.Call) *Writable {
	if w.stream == nil {
		c.Check(writerReleased)
	}
	return w.stream
}

func (w *writer) release() {
	if s := w.stream; s != nil {
		reason := s.realm.Thrown(writerReleased)
		w.ready, w.closed = rejectedAnew(s.realm, w.ready, reason), rejectedAnew(s.realm, w.closed, reason)
		w.stream, s.writer = nil, nil
	}
}

// write gives a promise that the sink has taken the chunk, or an error.
func (w *writer) write(r *bind.Realm, chunk goja.Value) any {
	s, size := w.stream, 1.0
	if s != nil && s.state == open {
		if thrown := webidl.Catch(r, func() { size = s.queue.sizeOf(r, chunk) }); thrown != nil {
			s.fail(thrown)
		}
	}
	switch {
	case w.stream == nil:
		return writerReleased
	case s.state != errored && s.closing(), s.state == closed:
		return bind.TypeError("Cannot write to a stream that is closing or closed.")
	case s.state != open:
		return webidl.Rejected(r, s.failure)
	}
	request := webidl.NewDeferred(r)
	s.writes = append(s.writes, request)
	s.queue.push(chunk, size)
	s.updateBackpressure()
	s.advance()
	return request.Promise
}
