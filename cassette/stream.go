package cassette

import (
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"sync"
	"time"

	"github.com/hesod/hesod/internal/fault"
)

const (
	// bodyLinger is how long a body's bytes are gathered, so that an ordinary one comes whole.
	bodyLinger = 50 * time.Millisecond
	// messageLinger is the same for events and messages. A page's clock counts on parts being this far apart.
	messageLinger = time.Millisecond
	// mostHeld is how much a stream reads ahead of its page. Beyond it, the server has to wait.
	mostHeld = 1 << 20
	readSize = 32 << 10
)

var readBuffers = sync.Pool{New: func() any { return new([readSize]byte) }}

// Stream is the body of a live response that has not ended, or a socket. It ends with its request's context.
type Stream struct {
	ctx    context.Context
	linger time.Duration
	// meter counts what is held against the budget. It may be nil.
	meter *chargedBody
	// socket is nil unless the stream is one.
	socket *socket

	// news, full and room each hold at most one signal.
	news, full, room chan struct{}
	over             chan struct{}

	mu                    sync.Mutex
	held                  []byte
	bounded, begun, ended bool
	err                   error
}

// Part is what a stream has received since it was last asked.
type Part struct {
	Body []byte
	// More says that the stream goes on. Without it the stream has ended, or with Broken, failed.
	More   bool
	Broken *Failure
}

func newStream(ctx context.Context, linger time.Duration, body io.ReadCloser) *Stream {
	one := func() chan struct{} { return make(chan struct{}, 1) }
	s := &Stream{ctx: ctx, linger: linger, news: one(), full: one(), room: one(), over: make(chan struct{})}
	s.meter, _ = body.(*chargedBody)
	return s
}

// Open is [Exchange] for a caller that can take a body in parts. If the body is
// an event stream, or does not end at once, all of it comes from the Stream.
func Open(rt http.RoundTripper, req *http.Request) (Answer, *Stream) {
	answer, resp, err := head(rt, req)
	if err != nil {
		return failedBy(req, err), nil
	}
	s := newStream(req.Context(), bodyLinger, resp.Body)
	essence, _, _ := mime.ParseMediaType(resp.Header.Get("Content-Type")) // any other type is an ordinary one
	events := essence == "text/event-stream"
	if events {
		s.linger = messageLinger
	}
	go func() {
		buffer := readBuffers.Get().(*[readSize]byte)
		defer readBuffers.Put(buffer)
		_, err := io.CopyBuffer(streamWriter{s}, resp.Body, buffer[:])
		_ = resp.Body.Close() // it has nothing to add to the read's error
		s.end(err)
	}()
	s.gather()
	s.mu.Lock()
	defer s.mu.Unlock()
	_, refused := errors.AsType[*fault.Error](s.err)
	switch s.bounded = true; {
	case refused && !events:
		return failedBy(req, s.err), nil
	case s.ended && s.err == nil:
		answer.Body = s.held
		return answer, nil
	}
	return answer, s
}

func signal(channel chan struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}

type streamWriter struct{ *Stream }

func (w streamWriter) Write(data []byte) (int, error) { return len(data), w.put(data) }

// put adds data, which no part will split, and waits until there is room for more.
func (s *Stream) put(data []byte) error {
	s.mu.Lock()
	if s.ended {
		s.mu.Unlock()
		return io.ErrClosedPipe
	}
	s.held = append(s.held, data...)
	s.mu.Unlock()
	for signal(s.news); s.isFull(); {
		signal(s.full)
		select {
		case <-s.room:
		case <-s.ctx.Done():
			return s.ctx.Err()
		}
	}
	return nil
}

func (s *Stream) isFull() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.bounded && len(s.held) >= mostHeld
}

// end says that nothing more will come. Only its first call counts.
func (s *Stream) end(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.ended {
		s.ended, s.err = true, err
		close(s.over)
		signal(s.news)
	}
}

// gather lets more come, for as long as that may save a part.
func (s *Stream) gather() {
	timer := time.NewTimer(s.linger)
	defer timer.Stop()
	select {
	case <-timer.C:
	case <-s.full:
	case <-s.over:
	case <-s.ctx.Done():
	}
}

// Wait returns when there may be something to take, and reports false once the context has ended.
func (s *Stream) Wait() bool {
	select {
	case <-s.news:
		s.gather()
	case <-s.ctx.Done():
	}
	return s.ctx.Err() == nil
}

// Take gives all that has come. A failure is a part of its own, and never the first.
func (s *Stream) Take() Part {
	s.mu.Lock()
	defer s.mu.Unlock()
	part := Part{Body: s.held, More: !s.ended}
	switch {
	case s.err == nil:
	case len(s.held) > 0 || !s.begun:
		part.More = true
		signal(s.news)
	default:
		part.Broken = new(classify(s.ctx, fmt.Errorf("reading the body: %w", s.err)).valid())
	}
	s.meter.release(int64(len(s.held)))
	s.held, s.begun = nil, true
	signal(s.room)
	return part
}
