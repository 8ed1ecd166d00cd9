package rpc

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/verb"
)

// patience only turns a hang into a failure.
const patience = 30 * time.Second

// rig is a server whose verbs show what happens to their calls.
type rig struct {
	*Server
	events   chan string
	gate     chan struct{}
	admitted atomic.Int64
}

type echoParams struct {
	Value json.RawMessage `json:"value"`
}

func newRig() *rig {
	r := &rig{events: make(chan string, 4096), gate: make(chan struct{})}
	define := func(name string, handle func(context.Context, *echoParams) (any, error)) *verb.Verb {
		return verb.Define(verb.Spec{Name: name}, handle)
	}
	r.Server = &Server{Verbs: verb.Table{
		define("echo", func(_ context.Context, p *echoParams) (any, error) { return p.Value, nil }),
		define("hold", func(ctx context.Context, _ *echoParams) (any, error) {
			r.events <- "held"
			select {
			case <-r.gate:
				return "released", nil
			case <-ctx.Done():
				r.events <- "cancelled"
				return nil, context.Cause(ctx)
			}
		}),
		define("fail", func(_ context.Context, p *echoParams) (any, error) {
			switch string(p.Value) {
			case `"input"`:
				return nil, fault.Input("bad_thing", "wrong").With("url", "u")
			case `"detail"`:
				return nil, fault.New("odd", "odd").With("unencodable", r.gate)
			case `"result"`:
				return r.gate, nil
			case `"panic"`:
				panic("boom")
			}
			return nil, errors.New("plain")
		}),
		verb.Ordered[echoParams, int64](verb.Spec{Name: "count"}, func(_ context.Context, p *echoParams) (verb.Job, error) {
			if p.Value != nil {
				panic("boom")
			}
			place := r.admitted.Add(1)
			return func() (any, error) { return place, nil }, nil
		}),
	}}
	return r
}

func (r *rig) await(t *testing.T, event string) {
	t.Helper()
	if got := receiveFrom(t, r.events); got != event {
		t.Fatalf("got event %q, want %q", got, event)
	}
}

func receiveFrom[T any](t testing.TB, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(patience):
		t.Fatal("nothing came")
	}
	return value
}

func succeed(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// peer is a client that shares no code with the server.
type peer struct {
	t       testing.TB
	to      io.WriteCloser
	from    io.Closer
	replies *bufio.Reader
	framing Framing
	stop    context.CancelFunc
	served  chan error
}

// overPipes serves on the system's pipes, and reads the greeting.
func overPipes(t testing.TB, server *Server, framing Framing) *peer {
	serverIn, to, err := os.Pipe()
	succeed(t, err)
	from, serverOut, err := os.Pipe()
	succeed(t, err)
	_ = from.SetDeadline(time.Now().Add(patience)) // not every system's pipes have deadlines
	ctx, stop := context.WithCancel(t.Context())
	p := &peer{t, to, from, bufio.NewReaderSize(from, bufferSize), framing, stop, make(chan error, 1)}
	go func() {
		p.served <- server.ServeStream(ctx, serverIn, serverOut, framing)
		_, _ = serverIn.Close(), serverOut.Close()
	}()
	t.Cleanup(func() { _, _ = to.Close(), from.Close() })
	p.expect(`"method":"ready"`)
	return p
}

func framed(framing Framing, text string) string {
	if framing == LSP {
		return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(text), text)
	}
	return text + "\n"
}

func requestText(id any, method, value string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%v,"method":%q,"params":{"value":%s}}`, id, method, value)
}

func (p *peer) write(bytes string) {
	p.t.Helper()
	_, err := io.WriteString(p.to, bytes)
	succeed(p.t, err)
}

func (p *peer) send(text string) { p.write(framed(p.framing, text)) }

func (p *peer) receive() string {
	p.t.Helper()
	text, err := readFramed(p.replies, p.framing)
	succeed(p.t, err)
	return text
}

func readFramed(from *bufio.Reader, framing Framing) (string, error) {
	if framing == Lines {
		line, err := from.ReadString('\n')
		return strings.TrimSuffix(line, "\n"), err
	}
	header, err := textproto.NewReader(from).ReadMIMEHeader()
	if err != nil {
		return "", err
	}
	size, err := strconv.Atoi(header.Get("Content-Length"))
	if err != nil {
		return "", err
	}
	body := make([]byte, size)
	_, err = io.ReadFull(from, body)
	return string(body), err
}

// expect reads one message, which must be JSON and hold each part.
func (p *peer) expect(parts ...string) {
	p.t.Helper()
	text := p.receive()
	for _, part := range parts {
		if !strings.Contains(text, part) || !json.Valid([]byte(text)) {
			p.t.Fatalf("got %.300s, want JSON with %s", text, part)
		}
	}
}

func (p *peer) expectAlive() {
	p.t.Helper()
	p.send(requestText(99, "echo", `"alive"`))
	p.expect(`"id":99,"result":"alive"`)
}

func (p *peer) expectEnd() {
	p.t.Helper()
	if rest, err := io.ReadAll(p.replies); len(rest) > 0 || err != nil {
		p.t.Fatalf("got %.300q, %v before the end", rest, err)
	}
}
