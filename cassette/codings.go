package cassette

import (
	"bufio"
	"errors"
	"io"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// decoder undoes one content coding, and can be used again.
type decoder interface {
	io.Reader
	Reset(source io.Reader) error
}

// coding pools its decoders, whose windows cost more than most bodies do.
type coding struct {
	create func() (decoder, error)
	idle   sync.Pool
}

var (
	gzipCoding = &coding{create: func() (decoder, error) { return &gzipDecoder{}, nil }}

	codings = map[string]*coding{
		"gzip":    gzipCoding,
		"x-gzip":  gzipCoding,
		"deflate": {create: func() (decoder, error) { return &deflateDecoder{flate.NewReader(nil)}, nil }},
		"br":      {create: func() (decoder, error) { return brotli.NewReader(nil), nil }},
		"zstd": {create: func() (decoder, error) {
			// Concurrency 1 starts no goroutine. RFC 9659 caps the window for HTTP.
			return zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(8<<20))
		}},
	}
)

func (c *coding) borrow(source *bufio.Reader) (d decoder, err error) {
	d, ok := c.idle.Get().(decoder)
	if !ok {
		if d, err = c.create(); err != nil {
			return nil, err
		}
	}
	return d, d.Reset(source)
}

// gzipDecoder reads every member, but ignores other bytes after the last, such
// as the newline that a server's template adds.
type gzipDecoder struct {
	member gzip.Reader
	source *bufio.Reader
}

func (d *gzipDecoder) Reset(source io.Reader) error {
	d.source = bufio.NewReader(source) // which is source, if that is buffered
	err := d.member.Reset(d.source)
	d.member.Multistream(false)
	return err
}

func (d *gzipDecoder) Read(p []byte) (int, error) {
	n, err := d.member.Read(p)
	if errors.Is(err, io.EOF) {
		if magic, _ := d.source.Peek(2); string(magic) == "\x1f\x8b" {
			err = d.Reset(d.source)
		}
	}
	return n, err
}

// deflateDecoder reads the stream with or without its zlib wrapper: servers send
// both. The wrapper's checksum is skipped with whatever else follows the stream.
type deflateDecoder struct{ io.Reader }

func (d *deflateDecoder) Reset(source io.Reader) error {
	buffered := bufio.NewReader(source)
	if h, _ := buffered.Peek(2); len(h) == 2 && h[0]&0x8f == 8 && (int(h[0])<<8|int(h[1]))%31 == 0 {
		_, _ = buffered.Discard(2) // cannot fail after Peek
	}
	return d.Reader.(flate.Resetter).Reset(buffered, nil)
}
