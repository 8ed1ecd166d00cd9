package rpc

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	"go.uber.org/zap"

	"github.com/hesod/hesod/internal/limits"
	"github.com/hesod/hesod/internal/pipe"
)

const (
	// grace is how long cancelled calls have to end, and their client to read the replies.
	grace = 2 * time.Second
	// probeInterval is how often a client that has stopped sending is checked for being gone.
	probeInterval = 250 * time.Millisecond
)

// connection is one client, from its first byte to its last reply.
type connection struct {
	server *Server
	input  *pipe.Reader
	output io.Writer
	in     *frameReader
	out    *frameWriter
	ledger *ledger
	// start runs before the first read, and settles the framing.
	start func() error
	// probe, if set, fails once nobody is left to read the replies.
	probe func() error

	// ctx is the parent of each call's context, and abort cancels it.
	ctx   context.Context
	abort context.CancelCauseFunc
	// open ends when the connection is given up.
	open context.Context
	// notifies says that some call may send notifications.
	notifies bool
	// inputEnded gets the error that ended the input, or nil.
	inputEnded chan error
}

// brokenOutput is why a connection's calls were cancelled when writing failed.
type brokenOutput struct{ error }

// Is keeps the cause a cancellation for code that reports context.Cause, as net/http does.
func (brokenOutput) Is(target error) bool { return target == context.Canceled }

func (s *Server) newConnection(r io.Reader, w io.Writer) *connection {
	input := pipe.NewReader(r)
	return &connection{
		input:      input,
		output:     w,
		server:     s,
		in:         newFrameReader(input, int(s.Limits.Of(limits.MessageSize))),
		out:        &frameWriter{w: bufio.NewWriterSize(w, bufferSize), greeting: ready(s.Verbs)},
		ledger:     newLedger(),
		inputEnded: make(chan error, 1),
	}
}

func (c *connection) serve(ctx context.Context) error {
	ctx, c.abort = context.WithCancelCause(limits.With(ctx, c.server.Limits))
	defer c.abort(nil)
	c.ctx = ctx
	if c.server.Connect != nil {
		var disconnect func()
		c.ctx, disconnect = c.server.Connect(ctx)
		defer disconnect()
	}

	// The library drops unsent replies when its context ends, so it gets one that lasts as long as this call.
	open, finish := context.WithCancel(context.WithoutCancel(ctx))
	defer finish()
	defer c.input.Close()
	c.open = open
	c.listen()

	var readErr error
	select {
	case readErr = <-c.inputEnded:
	case <-ctx.Done():
	}
	c.drain(ctx)
	if broken, ok := errors.AsType[brokenOutput](context.Cause(ctx)); ok {
		return fmt.Errorf("cannot write to the client: %w", broken.error)
	}
	if readErr != nil {
		return fmt.Errorf("cannot read from the client: %w", readErr)
	}
	return nil
}

// listen starts a reader, which is one of the library's connections.
func (c *connection) listen() {
	s := &stream{connection: c, closed: make(chan struct{})}
	jsonrpc2.NewConn(c.open, s, s, jsonrpc2.OnSend(s.willSend), jsonrpc2.SetLogger(zap.NewStdLog(c.server.log())))
}

// drain waits for the last reply: for as long as that takes, or for the grace
// period once the calls are cancelled.
func (c *connection) drain(ctx context.Context) {
	answered := c.ledger.close()
	if c.probe != nil {
		go c.watchForHangUp(ctx)
	}
	select {
	case <-answered:
		return
	case <-ctx.Done():
	}
	select {
	case <-answered:
	case <-time.After(grace):
		c.server.log().Warn("closed a connection with replies unsent")
	}
}

// watchForHangUp tells a client that died from one that only closed its
// sending half. Both look like the end of input. Notifications need no reader,
// so they alone are left to finish.
func (c *connection) watchForHangUp(ctx context.Context) {
	for c.ledger.awaited() {
		c.check(c.probe())
		select {
		case <-time.After(probeInterval):
		case <-ctx.Done():
			return
		}
	}
}

// check cancels the connection's calls if a write failed.
func (c *connection) check(writeErr error) {
	if writeErr != nil {
		c.abort(brokenOutput{writeErr})
	}
}

// finish records a call's reply, and sends its message's if that is now whole.
func (c *connection) finish(done *call, reply *jsonrpc2.Response) {
	done.reply = reply
	if !c.ledger.finish(done) {
		return
	}
	if pieces := done.message.answer(); len(pieces) > 0 {
		c.check(c.out.write(pieces...))
	}
	for _, answered := range done.message.calls {
		if answered.replied != nil {
			close(answered.replied)
		}
	}
	c.ledger.release(done.message)
}
