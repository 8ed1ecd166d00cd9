package cassette

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/hesod/hesod/internal/limits"
)

// maxCodings bounds the decoders, and so the memory, that one response can claim.
const maxCodings = 4

// decodeBody makes resp's body undo its content codings, and fail beyond limit
// bytes. Every layer has the limit, as a bomb need not be the innermost.
func decodeBody(resp *http.Response, limit int64) {
	var body io.Reader = &limitedReader{source: resp.Body, limit: limit}
	codings := contentCodings(resp.Header)
	switch {
	case len(codings) > maxCodings:
		body = failingReader{fmt.Errorf("it has %d content codings, and at most %d are decoded", len(codings), maxCodings)}
	case len(codings) > 0:
		for _, coding := range slices.Backward(codings) {
			body = &limitedReader{source: &decodingReader{coding: coding, source: bufio.NewReader(body)}, limit: limit}
		}
		resp.ContentLength, resp.Uncompressed = -1, true
	}
	resp.Body = struct {
		io.Reader
		io.Closer
	}{body, resp.Body}
}

// contentCodings lists the codings in the order they were applied. If one is
// unknown there are none: as in browsers, "Content-Encoding: utf-8" does no harm.
func contentCodings(header http.Header) []*coding {
	var list []*coding
	for name := range strings.SplitSeq(strings.Join(header["Content-Encoding"], ","), ",") {
		name = strings.ToLower(strings.TrimSpace(name))
		if coding, ok := codings[name]; ok {
			list = append(list, coding)
		} else if name != "" && name != "identity" {
			return nil
		}
	}
	return list
}

// decodingReader borrows a decoder from its first Read to its last. One that is
// closed early leaves it to the collector, since Close may race with Read.
type decodingReader struct {
	coding  *coding
	source  *bufio.Reader
	decoder decoder
	err     error
}

func (r *decodingReader) Read(p []byte) (n int, err error) {
	if r.err == nil && r.decoder == nil {
		// An empty body ends here, whatever coding it claims.
		if _, r.err = r.source.Peek(1); r.err == nil {
			r.decoder, r.err = r.coding.borrow(r.source)
		}
	}
	if r.err != nil {
		return 0, r.err
	}
	if n, r.err = r.decoder.Read(p); errors.Is(r.err, io.EOF) {
		r.coding.idle.Put(r.decoder)
		// Reading to the end frees the connection, and shows a body cut short.
		if _, err := r.source.WriteTo(io.Discard); err != nil {
			r.err = err
		}
	}
	return n, r.err
}

type limitedReader struct {
	source      io.Reader
	limit, read int64
}

func (r *limitedReader) Read(p []byte) (int, error) {
	n, err := r.source.Read(p)
	if r.read += int64(n); r.read > r.limit {
		return 0, limits.ResponseSize.Exceeded(r.limit, "the response is too large")
	}
	return n, err
}

type failingReader struct{ err error }

func (r failingReader) Read([]byte) (int, error) { return 0, r.err }
