package journal

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"
	"sync"

	"github.com/hesod/hesod/internal/codec"
	"github.com/hesod/hesod/internal/fault"
)

// spareBodies holds what frames are read into. Nothing that is decoded from one points into it.
var spareBodies sync.Pool

// A frame is its content's length, a checksum of that length, a checksum of
// the content, and the content. With the first, a damaged length cannot pass for a torn write.
const frameHeader = 12

// checksum leaves it to the first frame to build the tables, which a worker never needs.
func checksum(data []byte) uint32 { return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }

// errTorn says that the log ends inside a frame.
var errTorn = errors.New("the last write is incomplete")

// frame is one entry of a log; exactly one of Step and Snapshot is set.
type frame struct {
	// Step holds the events since the step's previous frame, and the rest of it as it now stands.
	Step *Step `cbor:",omitempty"`
	// Continues says that the step has an earlier frame, and Unfinished that it will have a later one.
	Continues, Unfinished bool `cbor:",omitempty"`

	Snapshot *Snapshot `cbor:",omitempty"`
}

func appendFrame(data []byte, content any) []byte {
	start := len(data)
	data = codec.Append(append(data, make([]byte, frameHeader)...), content)
	header, body := data[start:], data[start+frameHeader:]
	binary.LittleEndian.PutUint32(header, uint32(len(body)))
	binary.LittleEndian.PutUint32(header[4:], checksum(header[:4]))
	binary.LittleEndian.PutUint32(header[8:], checksum(body))
	return data
}

// readFrame decodes the frame at a position of data that ends at size, and gives where the next one starts.
func readFrame(from io.ReaderAt, at, size int64, into any) (next int64, err error) {
	var header [frameHeader]byte
	if at+frameHeader > size {
		return 0, errTorn
	}
	if _, err := from.ReadAt(header[:], at); err != nil {
		return 0, err
	}
	next = at + frameHeader + int64(binary.LittleEndian.Uint32(header[:]))
	switch {
	case header == [frameHeader]byte{}:
		return 0, errTorn // a power cut can leave a file longer than its content
	case checksum(header[:4]) != binary.LittleEndian.Uint32(header[4:]):
		return 0, damage(from, at, size)
	case next > size:
		return 0, errTorn
	}
	buffer, _ := spareBodies.Get().(*[]byte)
	if length := int(next - at - frameHeader); buffer == nil || cap(*buffer) < length {
		buffer = new(slices.Grow([]byte(nil), length))
	}
	defer spareBodies.Put(buffer)
	body := (*buffer)[:next-at-frameHeader]
	if _, err := from.ReadAt(body, at+frameHeader); err != nil {
		return 0, err
	}
	if checksum(body) != binary.LittleEndian.Uint32(header[8:]) {
		return 0, damage(from, at, size)
	}
	return next, codec.Decode(body, into)
}

// damage tells a bad last write, which can be dropped, from a bad frame that has good ones after it.
func damage(from io.ReaderAt, at, size int64) error {
	rest := make([]byte, size-at)
	if _, err := from.ReadAt(rest, at); err != nil {
		return err
	}
	for i := 1; i+frameHeader <= len(rest); i++ {
		if header := rest[i:]; checksum(header[:4]) == binary.LittleEndian.Uint32(header[4:]) {
			end := int64(i+frameHeader) + int64(binary.LittleEndian.Uint32(header))
			if end <= int64(len(rest)) && checksum(rest[i+frameHeader:end]) == binary.LittleEndian.Uint32(header[8:]) && end > int64(i+frameHeader) {
				return fault.New("session_corrupt", "the session's journal is damaged at byte %d", at)
			}
		}
	}
	return errTorn
}
