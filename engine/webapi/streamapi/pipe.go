package streamapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/webidl"
)

// pipe moves chunks from one stream to another, and the end of each to the other.
type pipe struct {
	realm  *bind.Realm
	from   *Readable
	to     *Writable
	reader *reader
	writer *writer

	preventAbort, preventCancel, preventClose bool

	// lastWrite settles when all that was read has been written.
	lastWrite goja.Value
	stopping  bool
	result    *webidl.Deferred
	// leaveSignal is nil if the pipe has no signal.
	leaveSignal func()
}

// pipeTo takes the destination and the options from the call.
func (s *Readable) pipeTo(c bind.Call) goja.Value {
	p := &pipe{
		realm: c.Realm, from: s, to: bind.Arg[*Writable](c, 0, "WritableStream"), lastWrite: goja.Undefined(),
		preventAbort: c.Flag(1, "preventAbort"), preventCancel: c.Flag(1, "preventCancel"), preventClose: c.Flag(1, "preventClose"),
	}
	signal := webidl.SignalOption(c, 1)
	webidl.Require(c.Realm, !s.Locked() && p.to.writer == nil, "Cannot pipe from or to a locked stream.")
	p.reader, p.writer, p.result = s.lock(false), p.to.lock(), webidl.NewDeferred(c.Realm)
	s.disturbed = true
	if signal != nil {
		p.leaveSignal = domapi.WhenAborted(p.realm, signal, p.abort)
	}
	p.start()
	return p.result.Promise
}

func (p *pipe) start() {
	switch {
	case p.from.state == errored:
		p.sourceFailed(p.from.failure)
	case p.to.state == errored:
		p.destinationFailed(p.to.failure)
	case p.from.state == closed:
		p.sourceClosed()
	case p.to.closing() || p.to.state == closed:
		p.destinationFailed(p.realm.Thrown(bind.TypeError("The destination stream is closed.")))
	}
	webidl.Upon(p.realm, p.reader.closed.Promise, p.sourceClosed, p.sourceFailed)
	webidl.Upon(p.realm, p.writer.closed.Promise, nil, p.destinationFailed)
	p.step()
}

// step moves one chunk, once the destination has room.
func (p *pipe) step() {
	if p.stopping {
		return
	}
	webidl.Upon(p.realm, p.writer.ready.Promise, func() {
		if p.stopping {
			return
		}
		ignore := func(goja.Value) {} // the reader's closed promise tells of the end
		p.from.read(readRequest{done: ignore, fail: ignore, chunk: func(chunk goja.Value) {
			// The sink must not run inside the source's call of enqueue.
			written := webidl.Then(p.realm, goja.Undefined(), func(goja.Value) any {
				write := p.writer.write(p.realm, chunk)
				p.step()
				return write
			}, nil)
			p.lastWrite = webidl.Then(p.realm, written, toUndefined, toUndefined)
		}})
	}, nil)
}

func (p *pipe) sourceClosed() {
	p.stop(nil, func() any {
		switch {
		case p.preventClose, p.to.closing(), p.to.state == closed:
			return nil
		case p.to.state == errored:
			return webidl.Rejected(p.realm, p.to.failure)
		}
		return p.to.close()
	})
}

func (p *pipe) sourceFailed(reason goja.Value) {
	p.stop(reason, func() any { return p.abortDestination(reason) })
}

func (p *pipe) destinationFailed(reason goja.Value) {
	p.stop(reason, func() any { return p.cancelSource(reason) })
}

func (p *pipe) abort(reason goja.Value) {
	p.stop(reason, func() any {
		aborted, cancelled := p.abortDestination(reason), p.cancelSource(reason)
		webidl.Upon(p.realm, cancelled, nil, nil)
		return webidl.Then(p.realm, aborted, func(goja.Value) any { return cancelled }, nil)
	})
}

func (p *pipe) abortDestination(reason goja.Value) goja.Value {
	if p.preventAbort {
		return goja.Undefined()
	}
	return p.to.abort(reason)
}

func (p *pipe) cancelSource(reason goja.Value) goja.Value {
	if p.preventCancel || p.from.state != open {
		return goja.Undefined()
	}
	return p.from.Cancel(reason)
}

// stop ends the pipe after its writes and one last action. A nil failure is success.
func (p *pipe) stop(failure goja.Value, action func() any) {
	if p.stopping {
		return
	}
	p.stopping = true
	p.afterWrites(func() {
		webidl.Upon(p.realm, webidl.Promised(p.realm, action), func() { p.finish(failure) }, p.finish)
	})
}

func (p *pipe) afterWrites(next func()) {
	awaited := p.lastWrite
	webidl.Upon(p.realm, awaited, func() {
		if p.lastWrite == awaited {
			next()
		} else {
			p.afterWrites(next)
		}
	}, nil)
}

func (p *pipe) finish(failure goja.Value) {
	if p.leaveSignal != nil {
		p.leaveSignal()
	}
	p.writer.release()
	p.reader.release()
	if failure != nil {
		p.result.Reject(failure)
	} else {
		p.result.Fulfil()
	}
}
