package loop

import (
	"cmp"
	"slices"
	"testing"

	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/internal/fault"
)

// world is a page on a host whose real time passes only in Await. A URL that has no latency is never answered.
type world struct {
	*Scope
	t       *testing.T
	latency map[string]int64
	// elapsed is the real time so far, and stopAt when the call is cancelled, if it is not 0.
	elapsed, stopAt int64
	// sentAt has the real time of each request.
	sentAt  []int64
	answers []answer
	// sockets has the ids whose answers always promise more.
	sockets  []int
	aborted  []int
	happened []string
}

type answer struct {
	id int
	at int64
}

type worldHost struct {
	host.Host
	w *world
}

func newWorld(t *testing.T, latency map[string]int64) *world {
	w := &world{t: t, latency: latency}
	w.Scope = New(worldHost{w: w}, 0).NewScope()
	w.must(w.Begin(0))
	return w
}

func (h worldHost) Send(request host.Request) int {
	w, id := h.w, len(h.w.sentAt)
	w.sentAt = append(w.sentAt, w.elapsed)
	if request.Socket {
		w.sockets = append(w.sockets, id)
	}
	if latency, answered := w.latency[request.URL]; answered {
		w.answers = append(w.answers, answer{id, w.elapsed + latency})
		slices.SortStableFunc(w.answers, func(a, b answer) int { return cmp.Compare(a.at, b.at) })
	}
	return id
}

func (h worldHost) Abort(id int) {
	h.w.aborted = append(h.w.aborted, id)
	h.w.answers = slices.DeleteFunc(h.w.answers, func(a answer) bool { return a.id == id })
}

func (h worldHost) Await(limit int64) host.Wake {
	w, wake := h.w, host.Wake{Elapsed: limit}
	if len(w.answers) > 0 && w.answers[0].at <= w.elapsed+limit {
		wake = host.Wake{Elapsed: max(w.answers[0].at-w.elapsed, 0), Response: &host.Response{ID: w.answers[0].id, More: slices.Contains(w.sockets, w.answers[0].id)}}
		w.answers = w.answers[1:]
	} else if w.stopAt != 0 && w.stopAt <= w.elapsed+limit {
		wake = host.Wake{Elapsed: w.stopAt - w.elapsed, Stop: fault.New(fault.Cancelled, "cancelled")}
		w.stopAt = 0
	}
	w.elapsed += wake.Elapsed
	return wake
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) settle() {
	w.t.Helper()
	w.must(w.Settle(2000, func() bool { return false }))
}

// nextCall starts a call after the caller has been away for a while.
func (w *world) nextCall(gap int64) {
	w.t.Helper()
	w.elapsed += gap
	w.must(w.Begin(gap))
}

func (w *world) fetch(url string, then func()) *Flight {
	return w.Send(host.Request{URL: url}, Urgency{Patience: 2000}, func(*host.Response) { then() })
}

func (w *world) note(what string) func() {
	return func() { w.happened = append(w.happened, what) }
}

// want checks what has happened, and how far the page's clock and real time have moved.
func (w *world) want(clock, elapsed int64, happened ...string) {
	w.t.Helper()
	if w.Now() != clock || w.elapsed != elapsed || !slices.Equal(w.happened, happened) {
		w.t.Errorf("got %q at %d after %d real ms, want %q at %d after %d", w.happened, w.Now(), w.elapsed, happened, clock, elapsed)
	}
}
