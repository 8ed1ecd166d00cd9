package rpc

import (
	"context"
	"encoding/json"
	"runtime"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	"go.uber.org/zap"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/pipe"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/suggest"
	"github.com/hesod/hesod/internal/verb"
)

const (
	cancelMethod = "$/cancelRequest"
	// envelopeSize is more than a reply and its framing add to a result and an id.
	envelopeSize = 128
)

// Handle admits a call on the reader's goroutine, which keeps the order of
// arrival, and runs it where it holds up no other.
func (s *stream) Handle(_ context.Context, conn *jsonrpc2.Conn, _ *jsonrpc2.Request) {
	c, method, began := s.showing, string(rawjson.Text(s.showing.method)), time.Now()
	s.showing = nil
	respond := func(result json.RawMessage, failure *jsonrpc2.Error) {
		s.logCall(method, began, failure)
		s.ledger.stopped(c, len(result))
		if c.id == nil && !c.message.batch {
			s.finish(c, nil) // nothing to send, so it does not queue behind a blocked write
			return
		}
		// This fails only on a connection that has been given up.
		_ = conn.SendResponse(s.ctx, &jsonrpc2.Response{ID: jsonrpc2.ID{Num: c.ticket}, Result: &result, Error: failure})
	}
	v := s.server.Verbs.Find(method)
	if method == cancelMethod {
		v = s.cancelVerb()
	}
	if v == nil {
		respond(nil, protocolError(unknownMethod(s.server.Verbs, method)))
		return
	}

	var ctx context.Context
	ctx, c.cancel = context.WithCancel(s.ctx)
	if len(v.Notifications) > 0 {
		ctx = verb.WithListener(ctx, s.listener(c))
	}
	var job verb.Job
	failure := s.guard(v, func() error {
		params, err := v.Decode(c.params)
		if err == nil {
			job, err = v.Admit(ctx, params)
		}
		return err
	})
	c.method, c.params = nil, nil
	if failure != nil {
		c.cancel()
		respond(nil, failure)
		return
	}
	s.ledger.started(c)
	run := func() (result json.RawMessage, failure *jsonrpc2.Error) {
		defer c.cancel()
		failure = s.guard(v, func() error {
			value, err := job()
			if err == nil && c.id != nil {
				result, err = encode(value)
			}
			return err
		})
		return result, failure
	}
	if v.Name == cancelMethod {
		respond(run()) // it may have come in over budget, so it must not pile up
		return
	}
	resume := s.leaveFor(c)
	if resume == nil {
		go func() { respond(run()) }()
		if len(s.queue) == 0 && s.in.Buffered() == 0 {
			runtime.Gosched() // the next read may block this thread, so the call gets it first
		}
		return
	}
	result, failure := run()
	// The client's next call can come before the write returns; but a write that blocks must not stop the reading.
	if failure == nil && pipe.HasRoom(s.output, len(result)+len(c.id)+envelopeSize) {
		resume()
	}
	respond(result, failure)
	s.replaced = !resume()
}

// leaveFor lets the reader run a call itself, if that is the only one, which
// saves waking another thread. If more input comes first, a new reader takes over.
func (s *stream) leaveFor(c *call) (resume func() bool) {
	if s.notifies || s.in.Buffered() > 0 || !s.ledger.holdsOnly(c) {
		return nil
	}
	return s.input.Leave(s.listen)
}

// guard runs a verb's code, and turns an error or a panic into an error object.
func (c *connection) guard(v *verb.Verb, work func() error) (failure *jsonrpc2.Error) {
	defer func() {
		if reason := recover(); reason != nil {
			c.server.log().Error("a verb panicked", zap.String("method", v.Name), zap.Stack("stack"))
			failure = verbError(fault.New(fault.Internal, "`%s` panicked: %v", v.Name, reason))
		}
	}()
	if err := work(); err != nil {
		return verbError(fault.From(err))
	}
	return nil
}

type cancelParams struct {
	ID json.RawMessage `json:"id" required:""`
}

// cancelVerb ignores an id that is not running: its reply may be on the way.
func (c *connection) cancelVerb() *verb.Verb {
	return verb.Define(verb.Spec{Name: cancelMethod}, func(_ context.Context, params *cancelParams) (any, error) {
		c.ledger.cancel(params.ID)
		return nil, nil
	})
}

func (c *connection) logCall(method string, began time.Time, failure *jsonrpc2.Error) {
	entry := c.server.log().Check(zap.DebugLevel, "call")
	if entry == nil {
		return
	}
	outcome := zap.Skip()
	if failure != nil {
		outcome = zap.Int64("error", failure.Code)
	}
	entry.Write(zap.String("method", method), zap.Duration("took", time.Since(began)), outcome)
}

func unknownMethod(verbs verb.Table, name string) *fault.Error {
	closest := verbs.Closest(name)
	if len(closest) == 0 {
		return fault.Input(codeUnknownMethod, "unknown method `%s`", name)
	}
	return fault.Input(codeUnknownMethod, "unknown method `%s`. %s", name, suggest.Question(closest)).With("suggestions", closest)
}
