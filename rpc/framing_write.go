package rpc

import (
	"bufio"
	"strconv"
	"sync"
)

// frameWriter writes whole messages, from any goroutine.
type frameWriter struct {
	mu      sync.Mutex
	w       *bufio.Writer // keeps its first error, so only Flush is checked
	framing Framing
	// greeting goes before anything else that is written.
	greeting []byte
}

// write sends one message, made of pieces so that a large result is not copied.
func (w *frameWriter) write(pieces ...[]byte) error {
	return w.writeMany(func() {
		if len(pieces) > 0 {
			w.frame(pieces...)
		}
	})
}

// writeMany sends the messages that frameAll frames.
func (w *frameWriter) writeMany(frameAll func()) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.greeting != nil {
		w.frame(w.greeting)
		w.greeting = nil
	}
	frameAll()
	return w.w.Flush()
}

// flush sends the greeting without waiting for a message.
func (w *frameWriter) flush() error { return w.write() }

func (w *frameWriter) frame(pieces ...[]byte) {
	if w.framing == LSP {
		size := 0
		for _, piece := range pieces {
			size += len(piece)
		}
		_, _ = w.w.WriteString("Content-Length: " + strconv.Itoa(size) + "\r\n\r\n")
	}
	for _, piece := range pieces {
		_, _ = w.w.Write(piece)
	}
	if w.framing == Lines {
		_ = w.w.WriteByte('\n')
	}
}
