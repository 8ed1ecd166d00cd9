//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hesod/hesod/internal/hesodtest"
	"github.com/hesod/hesod/internal/sharedtest"
)

// readUntil reads notifications up to one with this method, and counts the events before it.
func (c bareClient) readUntil(b *testing.B, method string) (events int) {
	wanted := []byte(`{"jsonrpc":"2.0","method":"` + method)
	for c.Scan() {
		if bytes.HasPrefix(c.Bytes(), wanted) {
			return events
		}
		if bytes.HasPrefix(c.Bytes(), []byte(`{"jsonrpc":"2.0","method":"agent.event`)) {
			events++
		}
	}
	b.Fatalf("no %s came: %v", method, c.Err())
	return 0
}

// BenchmarkAgentEvents times whole runs, from agent.start to agent.exit at a client on a socket.
func BenchmarkAgentEvents(b *testing.B) {
	for _, count := range []int{10_000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			e := fakeCodex(b, `cat "$HOME/lines"; finish`)
			e.Write("lines", codexMessages(count-1))
			timeRuns(b, e, "codex", count)
		})
	}
}

// BenchmarkRecordedAgentEvents is BenchmarkAgentEvents on the engines' real lines, many of which give no event.
func BenchmarkRecordedAgentEvents(b *testing.B) {
	const turns = 5000
	for _, engine := range []string{"claude", "codex", "copilot", "gemini", "opencode"} {
		b.Run(engine, func(b *testing.B) {
			e := hesodtest.NewEngines(b).Script(engine, `exec cat "$HOME/lines"`)
			e.Write("lines", strings.Repeat(string(sharedtest.Read(b, "vectors/agents/"+engine+"/shell.jsonl")), turns))
			timeRuns(b, e, engine, turns)
		})
	}
}

func timeRuns(b *testing.B, e *hesodtest.Engines, engine string, leastEvents int) {
	// As for most users, there is a key to keep out of the events.
	key := "OPENAI_API_KEY=sk-proj-4Fq8ZrT1vXw0bN7cLm2YdK9sHa6UjE3pGo5iRtVx"
	d := e.Serve(hesodtest.Options{Socket: true, Env: []string{key}, Args: []string{"--limit", "agent_history=1"}})
	client, events := dialBare(b, d), 0
	for b.Loop() {
		client.send(b, "agent.start", `{"engine":"`+engine+`","prompt":"go","fragments":true}`)
		got := client.readUntil(b, "agent.exit")
		if events += got; got < leastEvents {
			b.Fatalf("got %d events, want %d or more", got, leastEvents)
		}
	}
	b.ReportMetric(float64(events)/b.Elapsed().Seconds(), "events/s")
	d.Stop()
	b.ReportMetric(float64(events)/d.CPUTime().Seconds(), "events/cpu-s")
}

// BenchmarkAgentLatency times one line, after a pause, from before the engine prints it until a client has its event.
func BenchmarkAgentLatency(b *testing.B) {
	e := fakeCodex(b, `exec cat "$HOME/feed"`)
	if err := syscall.Mkfifo(e.Path("feed"), 0o600); err != nil {
		b.Fatal(err)
	}
	client := dialBare(b, e.Serve(hesodtest.Options{Socket: true}))
	client.send(b, "agent.start", `{"engine":"codex","prompt":"go"}`)
	feed, err := os.OpenFile(e.Path("feed"), os.O_WRONLY, 0)
	if err != nil {
		b.Fatal(err)
	}
	defer func() { _ = feed.Close() }()
	var took []time.Duration
	for line := codexMessages(1); b.Loop(); time.Sleep(3 * time.Millisecond) {
		began := time.Now()
		if _, err := feed.WriteString(line); err != nil {
			b.Fatal(err)
		}
		client.readUntil(b, "agent.event")
		took = append(took, time.Since(began))
	}
	slices.Sort(took)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took[len(took)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(took[len(took)*99/100].Seconds()*1000, "p99-ms")
}
