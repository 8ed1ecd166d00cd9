package streamapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/buffers"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

// readBuffer is the memory that a BYOB reader brought to one read.
type readBuffer struct {
	realm *bind.Realm
	view  *goja.Object
	data  []byte
	// The read ends once least bytes are filled.
	elementSize, least, filled int
}

// byobRequest is memory that a source may write to instead of enqueuing.
type byobRequest struct {
	wrapped.Value
	stream *Readable
	data   []byte
	view   goja.Value
}

func init() {
	bind.DefineFor[*byobRequest](bind.Interface{Name: "ReadableStreamBYOBRequest", Members: func() []bind.Member {
		return []bind.Member{
			bind.Getter("view", func(_ bind.Call, b *byobRequest) any {
				if b.stream.bytes.offered != b {
					return nil
				}
				return b.view
			}),
			bind.Void("respond", 1, func(c bind.Call, b *byobRequest) {
				if count := c.Uint(0); count <= len(b.data) {
					b.respond(b.data[:count])
				} else {
					c.Check(bind.RangeError("More bytes were written than the view holds."))
				}
			}),
			bind.Void("respondWithNewView", 1, func(c bind.Call, b *byobRequest) { b.respond(buffers.Arg(c, 0)) }),
		}
	}})
}

// readBufferFor reads the arguments of a BYOB reader's read.
func readBufferFor(c bind.Call) *readBuffer {
	data := buffers.Arg(c, 0)
	webidl.Require(c.Realm, buffers.IsView(c.Realm, c.Arg(0)) && len(data) > 0, "A BYOB read needs an ArrayBufferView that is not empty.")
	b := &readBuffer{realm: c.Realm, view: c.Arg(0).ToObject(c.VM), data: data}
	b.elementSize = int(min(max(property(b.view, "BYTES_PER_ELEMENT").ToInteger(), 1), 8))
	b.least = b.elementSize
	if value := c.Option(1, "min"); value != nil {
		b.least *= c.With(value).Uint(0)
	}
	webidl.Require(c.Realm, b.least > 0, "A BYOB read's min must be positive.")
	if b.least > len(data) {
		c.Check(bind.RangeError("A BYOB read's min is more than its view holds."))
	}
	return b
}

// lastValue is a view of what was filled, or undefined if there is no buffer.
func (b *readBuffer) lastValue() goja.Value {
	if b == nil {
		return goja.Undefined()
	}
	r := b.realm
	view, err := r.VM.New(property(b.view, "constructor"), property(b.view, "buffer"), property(b.view, "byteOffset"), r.Value(b.filled/b.elementSize))
	r.Check(err)
	return view
}

// byobRequest offers the source memory for the first read that waits, or nil.
func (s *Readable) byobRequest() *byobRequest {
	q := s.bytes
	if q.offered == nil && len(s.requests) > 0 {
		size := q.allocation
		if into := s.requests[0].into; into != nil {
			size = len(into.data) - into.filled
		}
		if size > 0 {
			data := make([]byte, size)
			q.offered = &byobRequest{stream: s, data: data, view: buffers.Uint8Array(s.realm, data)}
		}
	}
	return q.offered
}

func (b *byobRequest) respond(written []byte) {
	s := b.stream
	webidl.Require(s.realm, s.bytes.offered == b, "This BYOB request has been invalidated.")
	webidl.Require(s.realm, (len(written) == 0) == (s.state != open), "An open stream needs some bytes, and a closed one takes none.")
	s.bytes.offered = nil
	s.enqueueBytes(written)
	s.pullIfNeeded()
}
