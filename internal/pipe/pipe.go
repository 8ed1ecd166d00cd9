// Package pipe reads messages from another process without waking more threads than it must.
//
// Handing a message from one goroutine to another wakes a thread, as does
// waiting in Go's poller, and either costs more than a small call does. So a
// [Reader] waits on its own thread for a moment before it parks, and its goroutine
// may [Reader.Leave] to act on a message itself: another takes over only if more
// input comes meanwhile. An idle Reader holds no thread.
//
// That needs a pipe or a socket on Linux. Anything else is read in the usual way.
package pipe

import (
	"io"
	"sync/atomic"
)

// calls counts those that the process has under way.
var calls atomic.Int32

// BeginCall notes a call that is under way until [EndCall]. While there are several, reads
// park at once: a thread that waited would keep its processor from the other calls.
func BeginCall() { calls.Add(1) }

// EndCall undoes one BeginCall.
func EndCall() { calls.Add(-1) }

// Reader is an input that one goroutine at a time has the turn to read.
type Reader struct {
	from io.Reader
	// alarm is nil if the input cannot be watched.
	alarm *alarm
	// onInput is what the alarm will start, if anything.
	onInput atomic.Pointer[func()]
}

// NewReader gives a reader whose turn is the caller's.
func NewReader(from io.Reader) *Reader {
	r := &Reader{from: from}
	if r.alarm = newAlarm(from); r.alarm != nil {
		go func() {
			for ringing := true; ringing; {
				ringing = r.alarm.wait()
				if next := r.onInput.Swap(nil); next != nil {
					go (*next)()
				}
			}
		}()
	}
	return r
}

func (r *Reader) Read(p []byte) (int, error) {
	for r.alarm != nil && !r.alarm.linger() {
		woken := make(chan struct{})
		if r.Leave(func() { close(woken) }) == nil {
			break
		}
		<-woken
	}
	return r.from.Read(p)
}

// Leave gives the turn up. When there is input, or its end, successor gets the
// turn on a new goroutine. Until then, resume takes it back; it reports whether
// the caller has it, and may be asked again. If the input cannot be watched,
// resume is nil and the caller keeps the turn.
func (r *Reader) Leave(successor func()) (resume func() bool) {
	if r.alarm == nil {
		return nil
	}
	r.onInput.Store(&successor)
	if !r.alarm.set(true) && r.onInput.CompareAndSwap(&successor, nil) {
		return nil
	}
	resumed := false
	return func() bool {
		if r.onInput.CompareAndSwap(&successor, nil) {
			resumed = true
			r.alarm.set(false)
		}
		return resumed
	}
}

// Close stops watching the input, which it leaves open.
func (r *Reader) Close() {
	if r.alarm != nil {
		r.alarm.close()
	}
}
