package rpc

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/hesod/hesod/internal/ascii"
	"github.com/hesod/hesod/internal/limits"
)

// Framing is how a stream marks where a message ends.
type Framing int

const (
	// Lines puts one message on each line.
	Lines Framing = iota
	// LSP puts a Content-Length header before each message, as the Language Server Protocol does.
	LSP
)

// UnmarshalText reads "lines" or "lsp".
func (f *Framing) UnmarshalText(text []byte) error {
	switch string(text) {
	case "lines":
		*f = Lines
	case "lsp":
		*f = LSP
	default:
		return errors.New("want lines or lsp")
	}
	return nil
}

const (
	bufferSize    = 64 << 10 // what a pipe holds
	byteOrderMark = "\xef\xbb\xbf"
	whiteSpace    = " \t\r\n"
)

// frameReader cuts a stream into messages.
type frameReader struct {
	*bufio.Reader
	framing Framing
	limit   int
	begun   bool
	header  headerState
}

func newFrameReader(r io.Reader, limit int) *frameReader {
	return &frameReader{Reader: bufio.NewReaderSize(&stickyReader{r: r}, bufferSize), limit: limit}
}

// next gives a message, which the caller may keep. After a *fault.Error, which
// stands for one unreadable message, the stream is still usable.
func (r *frameReader) next() ([]byte, error) {
	r.skipPreamble()
	if r.framing == LSP {
		return r.nextBody()
	}
	for {
		if line, err := r.nextLine(); err != nil || len(line) > 0 {
			return line, err
		}
	}
}

// sniff waits for the first bytes and takes the framing from them.
func (r *frameReader) sniff() Framing {
	if r.skipPreamble(); r.startsWith("content-") {
		r.framing = LSP
	}
	return r.framing
}

func (r *frameReader) skipPreamble() {
	if r.begun {
		return
	}
	r.begun = true
	if r.startsWith(byteOrderMark) {
		_, _ = r.Discard(len(byteOrderMark)) // buffered already
	}
	for r.startsWith(" ") || r.startsWith("\t") || r.startsWith("\r") || r.startsWith("\n") {
		_, _ = r.Discard(1)
	}
}

// startsWith looks a byte at a time, so that it never waits for input that a
// short message would not bring.
func (r *frameReader) startsWith(lowerPrefix string) bool {
	for i := range len(lowerPrefix) {
		if seen, err := r.Peek(i + 1); err != nil || ascii.LowerByte(seen[i]) != lowerPrefix[i] {
			return false
		}
	}
	return true
}

func (r *frameReader) nextLine() ([]byte, error) {
	var chunks [][]byte
	for size := 0; ; {
		chunk, err := r.ReadSlice('\n')
		more := errors.Is(err, bufio.ErrBufferFull)
		size += len(chunk)
		oversized := size-len("\r\n") > r.limit
		switch {
		case more && oversized:
			chunks = nil
		case more:
			chunks = append(chunks, bytes.Clone(chunk))
		case err != nil && (size == 0 || !errors.Is(err, io.EOF)):
			return nil, err
		case oversized:
			return nil, r.tooLarge()
		default:
			line := bytes.Trim(bytes.Join(append(chunks, chunk), nil), whiteSpace)
			if len(line) > r.limit {
				return nil, r.tooLarge()
			}
			return line, nil
		}
	}
}

func (r *frameReader) tooLarge() error {
	return limits.MessageSize.Exceeded(int64(r.limit), "the message is too large").AsInput().With("limit", r.limit)
}

// stickyReader repeats its first error. bufio reports an error once, and a
// terminal reads on after an end of input.
type stickyReader struct {
	r   io.Reader
	err error
}

func (s *stickyReader) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.r.Read(p)
	}
	return n, s.err
}
