// Package worker runs pages in other processes, because goja can be neither
// stopped nor capped from inside: a regular expression ignores interrupts, and
// one allocation can end the process.
//
// A worker is the running program started again with one argument, which this
// package's init function looks for, so any program that has sessions can be
// its own worker. It is given no environment, and holds only pages: no socket,
// cookie jar, journal or key. Each [Runner] of a [Pool] stands for one
// pages.Runner there, and the calls that the pages make on their host come back
// over the same pair of pipes. Losing a worker loses nothing that a journal
// cannot make again.
//
// Neither end has a goroutine that only reads. Whichever is waiting for a
// message reads the pipe, and passes on what is for others, so a lone call
// wakes one thread in each process.
package worker

import (
	"bufio"
	"encoding/binary"
	"io"
	"slices"
	"sync"

	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/internal/codec"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/pipe"
	"github.com/hesod/hesod/session/pages"
	"github.com/hesod/hesod/session/worker/child"
)

type kind uint8

// The daemon sends the first five, and a worker the rest.
const (
	limitMessage kind = iota
	callMessage
	answerMessage
	interruptMessage
	closeMessage

	replyMessage
	sendMessage
	abortMessage
	setCookieMessage
	storeMessage
	checkpointMessage
	// The worker waits for an answer to these.
	awaitMessage
	cookiesMessage
	storageMessage
	pageIDMessage
)

// message is everything that crosses the pipes; its kind says which fields count.
type message struct {
	Runner int  `cbor:"0,keyasint"`
	Kind   kind `cbor:"1,keyasint"`
	// Number is the memory limit, the next request's id with a call, an id to abort, a limit to await, or the worker's memory with a reply.
	Number int64 `cbor:"2,keyasint,omitempty"`
	// Name is a URL, a storage area or a page id.
	Name string `cbor:"3,keyasint,omitempty"`
	Data []byte `cbor:"4,keyasint,omitempty"`

	Call    *pages.Call   `cbor:"5,keyasint,omitempty"`
	Reply   *pages.Reply  `cbor:"6,keyasint,omitempty"`
	Reason  *fault.Error  `cbor:"7,keyasint,omitempty"`
	Request *host.Request `cbor:"8,keyasint,omitempty"`
	Wake    *host.Wake    `cbor:"9,keyasint,omitempty"`
	Change  *host.Change  `cbor:"10,keyasint,omitempty"`
	Cookies []host.Cookie `cbor:"11,keyasint,omitempty"`
	Items   []host.Item   `cbor:"12,keyasint,omitempty"`
	// CrossSite goes with a cookie message.
	CrossSite bool `cbor:"13,keyasint,omitempty"`
}

// room is enough for a message's one large part, if it has one.
func (m *message) room() int {
	switch {
	case m.Reply != nil:
		return codec.Room(len(m.Reply.Result))
	case m.Wake != nil && m.Wake.Response != nil:
		return codec.Room(len(m.Wake.Response.Body))
	}
	return 0
}

// largestKeptBuffer bounds what a pipe's end holds on to between messages.
const largestKeptBuffer = child.PipeSize

// sender writes messages, each after its length, from any goroutine.
type sender struct {
	mu     sync.Mutex
	to     io.Writer
	buffer []byte
}

func (s *sender) send(m *message) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	frame := codec.Append(append(slices.Grow(s.buffer[:0], m.room()), 0, 0, 0, 0), m)
	binary.LittleEndian.PutUint32(frame, uint32(len(frame)-4))
	if cap(frame) <= largestKeptBuffer {
		s.buffer = frame
	}
	_, err := s.to.Write(frame)
	return err
}

// receiver reads messages, for one goroutine at a time.
type receiver struct {
	pipe   *pipe.Reader
	reader *bufio.Reader
	kept   []byte
}

func newReceiver(from io.Reader) *receiver {
	p := pipe.NewReader(from)
	return &receiver{pipe: p, reader: bufio.NewReaderSize(p, 64<<10)}
}

func (r *receiver) receive() (*message, error) {
	var length [4]byte
	if _, err := io.ReadFull(r.reader, length[:]); err != nil {
		return nil, err
	}
	frame, size := r.kept, int(binary.LittleEndian.Uint32(length[:]))
	if size > cap(frame) {
		if frame = make([]byte, size); size <= largestKeptBuffer {
			r.kept = frame
		}
	}
	if _, err := io.ReadFull(r.reader, frame[:size]); err != nil {
		return nil, err
	}
	m := &message{}
	return m, codec.Decode(frame[:size], m)
}
