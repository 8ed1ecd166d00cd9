package worker

import (
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/hesod/hesod/internal/heap"
	"github.com/hesod/hesod/internal/pipe"
	"github.com/hesod/hesod/session/pages"
	"github.com/hesod/hesod/session/worker/child"
)

// largestStack makes native recursion without end fail quickly.
const largestStack = 256 << 20

func init() {
	if len(os.Args) == 2 && os.Args[1] == child.Argument {
		// This goroutine is locked to its thread, which makes it slow to wake.
		go serve()
		select {}
	}
}

// server is a worker's end of the pipes. Its residents belong to the goroutine that has the turn to read.
type server struct {
	in        *receiver
	out       sender
	memory    *memoryWatch
	residents map[int]*resident
}

// serve runs pages until its input ends.
func serve() {
	child.Name(filepath.Base(os.Args[0]))
	debug.SetMaxStack(largestStack)
	pipe.SlackenTimers()
	s := &server{in: newReceiver(os.Stdin), out: sender{to: os.Stdout}, residents: map[int]*resident{}}
	go pages.Warm()
	s.memory = watchMemory(s.next().Number)
	s.read()
}

// read takes messages and runs their calls, until another goroutine has had to take over.
func (s *server) read() {
	for {
		m := s.next()
		if r := s.route(m); r != nil && !r.run(m, s.leave()) {
			return
		}
	}
}

func (s *server) next() *message {
	m, err := s.in.receive()
	if err != nil {
		os.Exit(0) // the daemon has gone, so no page has anything left to do
	}
	return m
}

// leave sees to it that messages are read while the caller runs a page.
func (s *server) leave() (resume func() bool) {
	if s.in.reader.Buffered() == 0 {
		if resume = s.in.pipe.Leave(s.read); resume != nil {
			return resume
		}
	}
	go s.read()
	return never
}

func never() bool { return false }

// route acts on a message, or if it is a call, gives the resident that has to run it.
func (s *server) route(m *message) *resident {
	r := s.residents[m.Runner]
	switch {
	case m.Kind == callMessage && r == nil:
		r = &resident{id: m.Runner, server: s, inbox: make(chan *message, 1)}
		r.runner, s.residents[m.Runner] = pages.NewRunner(r), r
		fallthrough
	case m.Kind == callMessage:
		r.setBusy(true)
		pipe.BeginCall()
		return r
	case r == nil:
	case m.Kind == answerMessage:
		r.inbox <- m
	case m.Kind == interruptMessage:
		r.interrupt(m.Reason)
	case m.Kind == closeMessage:
		delete(s.residents, m.Runner)
		heap.Freed()
	}
	return nil
}
