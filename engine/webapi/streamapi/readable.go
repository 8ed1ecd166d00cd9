package streamapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
	"github.com/hesod/hesod/internal/fifo"
)

// Readable is a ReadableStream.
type Readable struct {
	wrapped.Value
	realm      *bind.Realm
	source     source
	controller *readableController
	queue      queue
	// bytes is set in a byte stream, whose chunks wait there and not in queue.
	bytes *byteQueue

	state     state
	failure   goja.Value
	reader    *reader
	requests  []readRequest
	disturbed bool

	started, closeRequested, pulling, pullAgain bool
}

// source feeds a stream. Start and pull get the controller, and cancel the reason.
type source struct{ start, pull, cancel algorithm }

// readRequest is a read that waits; one of its functions will be called.
type readRequest struct {
	chunk func(goja.Value)
	// done gets the last value: undefined, or what was filled of into.
	done func(goja.Value)
	fail func(reason goja.Value)
	into *readBuffer
}

func init() {
	bind.DefineFor[*Readable](bind.Interface{Name: "ReadableStream", Construct: constructReadable, Members: readableMembers})
}

func constructReadable(c bind.Call) any {
	webidl.NeedDictionary(c, 0)
	src := source{cancel: method(c, 0, "cancel"), pull: method(c, 0, "pull"), start: method(c, 0, "start")}
	if webidl.EnumOption(c, 0, "type", "", "bytes") == "" {
		return newReadable(c.Realm, queueFor(c, 1, 1), nil).begin(src)
	}
	q := queueFor(c, 1, 0)
	if q.measure != nil {
		c.Check(bind.RangeError("The strategy for a byte stream cannot have a size function."))
	}
	return newReadable(c.Realm, q, newByteQueue(c)).begin(src)
}

func readableMembers() []bind.Member {
	values := bind.Method("values", 0, func(c bind.Call, s *Readable) any { return newIterator(c, s) })
	return []bind.Member{
		bind.Getter("locked", func(_ bind.Call, s *Readable) any { return s.Locked() }),
		webidl.AsyncMethod("cancel", func(c bind.Call, s *Readable) any {
			webidl.Require(c.Realm, !s.Locked(), "Cannot cancel a locked stream.")
			return s.Cancel(c.Arg(0))
		}),
		bind.Method("getReader", 0, func(c bind.Call, s *Readable) any {
			webidl.NeedDictionary(c, 0)
			return s.lock(webidl.EnumOption(c, 0, "mode", "", "byob") != "")
		}),
		bind.Method("pipeThrough", 1, func(c bind.Call, s *Readable) any {
			readable, writable := c.Option(0, "readable"), c.Option(0, "writable")
			bind.Arg[*Readable](c.With(readable), 0, "ReadableStream")
			webidl.Upon(c.Realm, s.pipeTo(c.With(writable, c.Arg(1))), nil, nil)
			return readable
		}),
		webidl.AsyncMethod("pipeTo", func(c bind.Call, s *Readable) any { return s.pipeTo(c) }),
		bind.Method("tee", 0, func(_ bind.Call, s *Readable) any { return s.Tee() }),
		values,
		values.Under(goja.SymAsyncIterator),
	}
}

func newReadable(r *bind.Realm, q queue, bytes *byteQueue) *Readable {
	s := &Readable{realm: r, queue: q, bytes: bytes}
	s.controller = &readableController{Readable: s}
	return s
}

// begin gives a new stream its source.
func (s *Readable) begin(src source) *Readable {
	s.source = src
	webidl.Upon(s.realm, src.start.call(s.realm, s.controller), func() {
		s.started = true
		s.pullIfNeeded()
	}, s.Fail)
	return s
}

// Locked reports whether the stream has a reader.
func (s *Readable) Locked() bool { return s.reader != nil }

// Disturbed reports whether the stream was ever read or cancelled.
func (s *Readable) Disturbed() bool { return s.disturbed }

// Cancel tells the source that no more is wanted, and gives a promise of its answer.
func (s *Readable) Cancel(reason goja.Value) goja.Value {
	s.disturbed = true
	switch s.state {
	case closed:
		return resolved(s.realm).Promise
	case errored:
		return webidl.Rejected(s.realm, s.failure)
	}
	cancel := s.source.cancel
	for i := range s.requests {
		s.requests[i].into = nil
	}
	s.finish()
	return webidl.Then(s.realm, cancel.run(s.realm, reason), toUndefined, nil)
}

// Fail errors the stream, unless it has ended.
func (s *Readable) Fail(reason goja.Value) {
	if s.state != open {
		return
	}
	s.end(errored)
	s.failure = reason
	if s.reader != nil {
		s.reader.closed.RejectQuietly(reason)
	}
	s.failRequests(reason)
}

func (s *Readable) failRequests(reason goja.Value) {
	for _, request := range take(&s.requests) {
		request.fail(reason)
	}
}

// finish closes the stream now, whatever it holds.
func (s *Readable) finish() {
	s.end(closed)
	if s.reader != nil {
		s.reader.closed.Fulfil()
	}
	for _, request := range take(&s.requests) {
		request.done(request.into.lastValue())
	}
}

func (s *Readable) end(final state) {
	s.state, s.source = final, source{}
	s.queue.reset()
	if s.bytes != nil {
		s.bytes.chunks = nil
	}
}

func (s *Readable) accepting() bool { return s.state == open && !s.closeRequested }

func (s *Readable) drained() bool {
	return s.queue.empty() && (s.bytes == nil || len(s.bytes.chunks) == 0)
}

// close ends the stream after the chunks that it holds.
func (s *Readable) close() {
	if s.accepting() {
		s.closeRequested = true
		s.refill()
	}
}

// refill closes a drained stream whose source is done, or else asks for more.
func (s *Readable) refill() {
	if s.state == open && s.closeRequested && s.drained() {
		s.finish()
	} else {
		s.pullIfNeeded()
	}
}

// enqueue throws what the strategy throws, having errored the stream.
func (s *Readable) enqueue(chunk goja.Value) {
	switch {
	case !s.accepting():
		return
	case s.bytes != nil:
		s.enqueueView(chunk)
	case len(s.requests) > 0:
		fifo.Shift(&s.requests).chunk(chunk)
	default:
		if thrown := webidl.Catch(s.realm, func() { s.queue.push(chunk, s.queue.sizeOf(s.realm, chunk)) }); thrown != nil {
			s.Fail(thrown)
			panic(thrown)
		}
	}
	s.pullIfNeeded()
}

func (s *Readable) read(request readRequest) {
	s.disturbed = true
	switch {
	case s.state == closed:
		request.done(request.into.lastValue())
	case s.state == errored:
		request.fail(s.failure)
	case s.bytes != nil:
		s.requests = append(s.requests, request)
		s.serveBytes()
		s.refill()
	case s.queue.empty():
		s.requests = append(s.requests, request)
		s.pullIfNeeded()
	default:
		chunk := s.queue.pop()
		s.refill()
		request.chunk(chunk)
	}
}

func (s *Readable) wantsChunk() bool {
	return s.accepting() && s.started && (len(s.requests) > 0 || s.queue.room() > 0)
}

func (s *Readable) pullIfNeeded() {
	if !s.wantsChunk() {
		return
	}
	if s.pulling {
		s.pullAgain = true
		return
	}
	s.pulling = true
	webidl.Upon(s.realm, s.source.pull.run(s.realm, s.controller), func() {
		s.pulling = false
		if s.pullAgain {
			s.pullAgain = false
			s.pullIfNeeded()
		}
	}, s.Fail)
}
