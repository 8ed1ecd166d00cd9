package rpc

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/fuzzseed"
	"github.com/hesod/hesod/internal/limits"
)

// dribble gives its input in pieces of random size.
type dribble struct {
	io.Reader
	random *rand.Rand
}

func (d dribble) Read(p []byte) (int, error) {
	return d.Reader.Read(p[:min(len(p), 1+d.random.IntN(1<<d.random.IntN(17)))])
}

func TestFramesSurviveAnySplitOfTheInput(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		framing, limit := Framing(round%2), 1+random.IntN(1<<random.IntN(18))
		wire := []string{"", byteOrderMark, "\r\n"}[random.IntN(3)]
		var want []string
		for range 1 + random.IntN(6) {
			size := max(1, []int{random.IntN(2 * limit), limit, limit + 1, bufferSize - random.IntN(3)}[random.IntN(4)])
			text := strings.Repeat("{é}Content-Length:1", size/10+1)[:size]
			if framing == Lines {
				wire += text + []string{"\n", "\r\n", "\n\n"}[random.IntN(3)]
			} else {
				wire += []string{"", "content-type: a/b\r\n"}[random.IntN(2)] + framed(LSP, text)
			}
			if size > limit {
				text = codeTooLarge
			}
			want = append(want, text)
		}
		if framing == Lines && random.IntN(2) == 0 {
			wire = strings.TrimRight(wire, "\r\n")
		}
		reader := newFrameReader(dribble{strings.NewReader(wire), random}, limit)
		if got := reader.sniff(); got != framing {
			t.Fatalf("round %d: sniffed framing %d", round, got)
		}
		var got []string
		for text, err := reader.next(); !errors.Is(err, io.EOF); text, err = reader.next() {
			if err != nil {
				text = []byte(fault.From(err).Code)
			}
			got = append(got, string(text))
		}
		if !slices.Equal(got, want) {
			t.Fatalf("round %d: got %.40q, want %.40q", round, got, want)
		}
	}
}

// FuzzServe requires that any input ends in well-framed JSON, and that no input
// makes a line that follows it go unanswered.
func FuzzServe(f *testing.F) {
	for _, seed := range []string{
		requestText(1, "echo", `{"a":["\\\""]}`), `[1,{"id":null}]`, "\xef\xbb", "Content-Length: 9\r\n\r\n{",
		`{"jsonrpc":"2.0","method":"$/cancelRequest","params":{"id":[]}}`,
	} {
		fuzzseed.Add(f, seed, false)
		fuzzseed.Add(f, framed(LSP, seed), true)
	}
	f.Fuzz(func(t *testing.T, input string, lsp bool) {
		server, framing := &Server{Verbs: newRig().Verbs[:1], Limits: limits.Set{"message_size": 256}}, Lines
		if lsp {
			framing = LSP
		}
		var output bytes.Buffer
		input += "\n" + framed(framing, requestText(1, "echo", `"last"`))
		succeed(t, server.ServeStream(t.Context(), strings.NewReader(input), &output, framing))
		if !lsp && !strings.Contains(output.String(), `"result":"last"`) {
			t.Error("the last call was not answered")
		}
		for replies := bufio.NewReader(&output); output.Len()+replies.Buffered() > 0; {
			if reply, err := readFramed(replies, framing); err != nil || !json.Valid([]byte(reply)) {
				t.Fatalf("got %q, %v", reply, err)
			}
		}
	})
}
