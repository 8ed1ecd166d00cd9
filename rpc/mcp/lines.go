package mcp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hesod/hesod/internal/rawjson"
)

// longestLine leaves the SDK room for the line's end.
const longestLine = sdk.DefaultMaxLineLength - 1024

// lines is a client's streams as the SDK sees them. The SDK hangs up at the first
// line that it cannot read, so such a line is answered here and goes no further.
type lines struct {
	in *bufio.Reader
	io.Closer
	// unread is the rest of a good line.
	unread []byte

	mu  sync.Mutex
	out io.Writer
}

func newTransport(r io.ReadCloser, w io.WriteCloser) sdk.Transport {
	l := &lines{in: bufio.NewReader(r), Closer: r, out: w}
	return &sdk.IOTransport{Reader: l, Writer: struct {
		io.Writer
		io.Closer
	}{l, w}}
}

func (l *lines) Write(message []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.out.Write(message)
}

func (l *lines) Read(p []byte) (int, error) {
	for len(l.unread) == 0 {
		line, err := l.next()
		if len(line) == 0 && err != nil {
			return 0, err
		} else if len(line) == 0 {
			continue
		}
		if refusal := refusalOf(line); refusal == nil {
			l.unread = append(line, '\n')
		} else if _, err := l.Write(append(refusal, '\n')); err != nil {
			return 0, err
		}
	}
	n := copy(p, l.unread)
	l.unread = l.unread[n:]
	return n, nil
}

// next gives a line, or of one that is too long, enough to show that.
func (l *lines) next() (line []byte, err error) {
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		var chunk []byte
		if chunk, err = l.in.ReadSlice('\n'); len(line) <= longestLine {
			line = append(line, chunk...)
		}
	}
	if len(line) > longestLine {
		return line, err
	}
	return bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))), err
}

// refusalOf gives the reply to a line that is neither a message nor a batch of them, and else nil.
func refusalOf(line []byte) []byte {
	reply := func(id []byte, code int64, message string) []byte {
		if rawjson.KindOf(id) != rawjson.String && rawjson.KindOf(id) != rawjson.Number {
			id = []byte("null")
		}
		return rawjson.With(fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s}`, id), "error", &jsonrpc.Error{Code: code, Message: message})
	}
	switch {
	case len(line) > longestLine:
		return reply(nil, jsonrpc.CodeInvalidRequest, fmt.Sprintf("the message is over %d bytes", longestLine))
	case !json.Valid(line):
		return reply(nil, jsonrpc.CodeParseError, "the line is not JSON: send one message a line")
	case rawjson.KindOf(line) == rawjson.Array:
		if !isBatch(line) {
			return reply(nil, jsonrpc.CodeInvalidRequest, "a batch is one or more JSON-RPC 2.0 messages, with distinct ids")
		}
		return nil
	case rawjson.KindOf(line) != rawjson.Object:
		return reply(nil, jsonrpc.CodeInvalidRequest, "a message is a JSON object")
	}
	if _, err := jsonrpc.DecodeMessage(line); err != nil {
		return reply(rawjson.Get(line, "id"), jsonrpc.CodeInvalidRequest, `this is not a JSON-RPC message: it needs "jsonrpc": "2.0", a string as its method, and a string or an integer as its id`)
	}
	return nil
}

func isBatch(array []byte) bool {
	elements, ids := slices.Collect(rawjson.Elements(array)), map[jsonrpc.ID]bool{}
	for _, element := range elements {
		message, err := jsonrpc.DecodeMessage(element)
		if err != nil {
			return false
		}
		if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
			if ids[request.ID] {
				return false
			}
			ids[request.ID] = true
		}
	}
	return len(elements) > 0
}
