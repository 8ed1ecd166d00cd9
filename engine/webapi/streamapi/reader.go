package streamapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

// reader is a ReadableStreamDefaultReader or a ReadableStreamBYOBReader.
type reader struct {
	wrapped.Value
	// stream is nil once the lock is released.
	stream *Readable
	closed *webidl.Deferred
	byob   bool
}

var readerNames = map[bool]string{false: "ReadableStreamDefaultReader", true: "ReadableStreamBYOBReader"}

func init() {
	for _, byob := range []bool{false, true} {
		bind.Define(bind.Interface{
			Name: readerNames[byob], Members: readerMembers,
			Construct: func(c bind.Call) any { return bind.Arg[*Readable](c, 0, "ReadableStream").lock(byob) },
		})
	}
	bind.Classify(func(r *reader) string { return readerNames[r.byob] })
}

func readerMembers() []bind.Member {
	return []bind.Member{
		bind.Getter("closed", func(_ bind.Call, r *reader) any { return r.closed.Promise }),
		webidl.AsyncMethod("cancel", func(c bind.Call, r *reader) any { return r.held(c).Cancel(c.Arg(0)) }),
		webidl.AsyncMethod("read", func(c bind.Call, r *reader) any {
			result := webidl.NewDeferred(c.Realm)
			request := readRequest{
				chunk: func(value goja.Value) { result.Resolve(iterationResult(value, false)) },
				done:  func(value goja.Value) { result.Resolve(iterationResult(value, true)) },
				fail:  result.Reject,
			}
			if r.byob {
				request.into = readBufferFor(c)
			}
			r.held(c).read(request)
			return result.Promise
		}),
		bind.Void("releaseLock", 0, func(_ bind.Call, r *reader) { r.release() }),
	}
}

func iterationResult(value goja.Value, done bool) bind.Dict {
	return bind.Dict{"value", value, "done", done}
}

func (s *Readable) lock(byob bool) *reader {
	webidl.Require(s.realm, !s.Locked(), "The ReadableStream is already locked to a reader.")
	webidl.Require(s.realm, !byob || s.bytes != nil, "Cannot use a BYOB reader with a non-byte stream.")
	s.reader = &reader{stream: s, closed: webidl.NewDeferred(s.realm), byob: byob}
	switch s.state {
	case closed:
		s.reader.closed.Fulfil()
	case errored:
		s.reader.closed.RejectQuietly(s.failure)
	}
	return s.reader
}

func (r *reader) held(c bind.Call) *Readable {
	webidl.Require(c.Realm, r.stream != nil, "This reader has been released.")
	return r.stream
}

func (r *reader) release() {
	s := r.stream
	if s == nil {
		return
	}
	reason := s.realm.Thrown(bind.TypeError("This reader has been released."))
	r.stream, s.reader = nil, nil
	r.closed = rejectedAnew(s.realm, r.closed, reason)
	s.failRequests(reason)
}
