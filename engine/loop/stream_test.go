package loop

import (
	"slices"
	"testing"

	"github.com/hesod/hesod/engine/host"
)

// connect opens a socket in a call of its own, which takes 10 ms and the patience for a greeting.
func connect(t *testing.T, opened func(w *world, socket *Flight)) (w *world, socket *Flight) {
	w = newWorld(t, map[string]int64{"/socket": 10})
	socket = w.Send(host.Request{URL: "/socket", Socket: true}, Urgency{Patience: 2000}, func(*host.Response) {
		if socket.stream != nil {
			w.note("message")()
			return
		}
		socket.StaysOpen(false)
		opened(w, socket)
	})
	w.settle()
	delete(w.latency, "/socket")
	w.want(260, 260)
	return w, socket
}

func (w *world) speaksAt(times ...int64) {
	for _, at := range times {
		w.answers = append(w.answers, answer{0, at})
	}
}

func TestADebounceSkipsPastAnIdleStreamButNotItsTimers(t *testing.T) {
	w, _ := connect(t, func(w *world, socket *Flight) {
		w.Every(1000, func() { socket.Write("TEXT", nil) })
		w.After(1500, w.note("timeout"))
	})
	w.nextCall(0)
	w.After(1900, w.note("debounce"))
	w.settle()
	w.want(2160, 260, "debounce")
	_, err := w.Until(2000, func() bool { return false })
	w.must(err)
	if w.want(4160, 2260, "debounce", "timeout"); !slices.Equal(w.sentAt, []int64{0, 1010, 2010}) {
		t.Errorf("sent at %v", w.sentAt)
	}
}

func TestAnActionWaitsBrieflyForAReply(t *testing.T) {
	w, socket := connect(t, func(*world, *Flight) {})
	w.nextCall(0)
	socket.Write("TEXT", nil)
	w.speaksAt(360, 380)
	w.settle()
	w.want(430, 430, "message", "message")

	w.nextCall(0)
	socket.Write("TEXT", nil)
	w.After(1500, w.note("timeout"))
	w.settle()
	w.want(930, 930, "message", "message")
}

func TestAStreamThatNeverPausesHoldsNoCall(t *testing.T) {
	w, socket := connect(t, func(*world, *Flight) {})
	w.speaksAt(make([]int64, 5000)...)
	w.nextCall(0)
	socket.Write("TEXT", nil)
	if w.settle(); len(w.answers) < 4000 || w.Busy() {
		t.Errorf("the call took %d parts; busy: %v", 5000-len(w.answers), w.Busy())
	}
}

func TestAMessageBetweenCallsResetsAWatchdog(t *testing.T) {
	w := newWorld(t, map[string]int64{"/socket": 10})
	var socket *Flight
	var watchdog *Timer
	socket = w.Send(host.Request{URL: "/socket", Socket: true}, Urgency{Patience: 2000}, func(*host.Response) {
		if socket.stream == nil {
			socket.StaysOpen(false)
		}
		watchdog.Stop()
		watchdog = w.After(5000, w.note("timeout"))
	})
	w.settle()
	w.speaksAt(59_000)
	w.nextCall(60_000)
	w.want(60_260, 60_260)
}
