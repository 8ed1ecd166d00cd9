package rpc

import (
	"encoding/json"
	"errors"
	"io"
	"reflect"

	"github.com/sourcegraph/jsonrpc2"
	"go.uber.org/zap"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
)

// stream is the jsonrpc2.ObjectStream of a connection.
//
// The library sees each call as a blank request, and its reply under a ticket, a number
// that stands in for the client's id. Methods, params and results go around it as raw
// bytes, because it would decode and encode each of them several times.
type stream struct {
	*connection
	// queue is what the library has not yet been shown of the latest message.
	queue []*call
	// showing is the call that Handle is about to get, for which the library has a copy of the blank message.
	showing *call
	blank   reflect.Value
	// sending is the reply inside the value that WriteObject is about to get.
	sending *jsonrpc2.Response
	// replaced says that another stream took over the input while this one ran a call.
	replaced bool
	closed   chan struct{}
}

// ReadObject gives the library the next well-formed call.
func (s *stream) ReadObject(into any) error {
	if s.replaced {
		return io.EOF
	}
	for {
		for len(s.queue) == 0 {
			if err := s.readMessage(); err != nil {
				return s.endInput(err)
			}
		}
		next := s.queue[0]
		if s.queue = s.queue[1:]; len(s.queue) == 0 {
			s.queue = nil // an idle connection must not keep its last message
		}
		if next.refusal != nil {
			s.server.log().Debug("refused a message", zap.String("code", next.refusal.Code))
			s.finish(next, &jsonrpc2.Response{Error: protocolError(next.refusal)})
			continue
		}
		s.showing = next
		return s.fill(into)
	}
}

// fill puts a blank request into the library's message, whose type it keeps to itself.
// Decoding one is slow beside a small call, so that is done once, and the rest are copies.
func (s *stream) fill(into any) error {
	message := reflect.ValueOf(into).Elem()
	if s.blank.IsValid() {
		message.Set(s.blank)
		return nil
	}
	s.blank = message
	return into.(json.Unmarshaler).UnmarshalJSON([]byte(`{"id":0,"method":""}`))
}

func (s *stream) readMessage() error {
	if s.start != nil {
		s.check(s.start())
		s.start = nil
	}
	var m *message
	text, err := s.in.next()
	if unreadable, ok := errors.AsType[*fault.Error](err); ok {
		m = refusedMessage(unreadable)
	} else if err != nil {
		return err
	} else {
		m = parseMessage(text)
		m.refuseAll(s.server.Limits.CheckDepth(text))
	}
	if !s.ledger.accept(m, len(text), m.onlyCancels()) {
		return io.EOF
	}
	s.queue = m.calls
	return nil
}

// onlyCancels reports whether a message can do nothing but free the connection of work.
func (m *message) onlyCancels() bool {
	for _, c := range m.calls {
		if c.id != nil || string(rawjson.Text(c.method)) != cancelMethod {
			return false
		}
	}
	return true
}

// endInput keeps the end of input from the library, which would drop the
// pending replies, until the connection is done.
func (s *stream) endInput(err error) error {
	if errors.Is(err, io.EOF) {
		err = nil
	}
	s.inputEnded <- err
	<-s.closed
	return io.EOF
}

// willSend runs under the library's send lock, just before WriteObject.
func (s *stream) willSend(_ *jsonrpc2.Request, reply *jsonrpc2.Response) { s.sending = reply }

// WriteObject sends a reply under the client's own id. Notifications do not pass through the library.
func (s *stream) WriteObject(any) error {
	reply := s.sending
	s.sending = nil
	s.finish(s.ledger.find(reply.ID.Num), reply)
	return nil
}

// Close is called once by the library.
func (s *stream) Close() error {
	close(s.closed)
	return nil
}
