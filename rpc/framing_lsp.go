package rpc

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"

	"github.com/hesod/hesod/internal/fault"
)

// headerState is what LSP framing remembers between two calls of next.
type headerState struct {
	open      bool // a header has begun
	hasLength bool
	length    int64
	// skip is the size of a refused body that is still to be passed over.
	skip int64
	// lost says that a body of unknown size is being passed over. It has had
	// its error, and ends at the next Content-Length.
	lost bool
}

const lengthField = "content-length:"

func (r *frameReader) nextBody() ([]byte, error) {
	h := &r.header
	if h.skip > 0 {
		_, _ = io.CopyN(io.Discard, r, h.skip) // the next read repeats any error
		h.skip = 0
	}
	for {
		line, err := r.headerLine()
		switch {
		case err != nil && h.open && errors.Is(err, io.EOF):
			*h = headerState{}
			return nil, errTruncated
		case err != nil:
			return nil, err
		case len(line) == 0 && h.open:
			return r.body()
		case len(line) > 0 && !h.take(line):
			return nil, fault.Input(codeParse, "expected a Content-Length header")
		}
	}
}

var errTruncated = fault.Input(codeParse, "the input ended inside a message")

// take reads one line of a header, and reports whether all of it made sense.
// A body ends with no newline, so after a wrong length the next header is
// found at the end of a line.
func (h *headerState) take(line []byte) bool {
	wasLost := h.lost
	if at := bytes.LastIndex(line, []byte(lengthField)); at == 0 || at > 0 && line[at-1] != '-' {
		length, err := strconv.ParseInt(string(bytes.TrimSpace(line[at+len(lengthField):])), 10, 64)
		*h = headerState{open: true, hasLength: err == nil && length >= 0, length: length}
		return at == 0 || wasLost
	}
	afterName := bytes.TrimLeft(line, "abcdefghijklmnopqrstuvwxyz0123456789-_")
	isField := len(afterName) < len(line) && bytes.HasPrefix(afterName, []byte(":"))
	h.open = h.open || isField && !wasLost
	return isField || wasLost
}

func (r *frameReader) body() ([]byte, error) {
	h := r.header
	r.header = headerState{}
	switch {
	case !h.hasLength:
		r.header.lost = true
		return nil, fault.Input(codeParse, "the header has no valid Content-Length")
	case h.length > int64(r.limit):
		r.header.skip = h.length
		return nil, r.tooLarge()
	}
	body := make([]byte, h.length)
	_, err := io.ReadFull(r, body)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errTruncated
	}
	return body, err
}

// headerLine gives a line in lower case; of a very long one, only the end.
func (r *frameReader) headerLine() ([]byte, error) {
	const kept = 1024
	var line []byte
	for {
		chunk, err := r.ReadSlice('\n')
		line = append(line, chunk[max(0, len(chunk)-kept):]...)
		line = line[max(0, len(line)-kept):]
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if len(line) == 0 {
			return nil, err
		}
		return bytes.ToLower(bytes.Trim(line, whiteSpace)), nil
	}
}
