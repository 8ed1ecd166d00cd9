package loop

import (
	"slices"
	"testing"

	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/internal/fault"
)

func TestTasksThenTimersInOrder(t *testing.T) {
	w := newWorld(t, nil)
	w.After(300, w.note("late"))
	w.After(300, w.note("tied"))
	w.After(-5, w.note("at once"))
	w.After(100, w.note("stopped")).Stop()
	w.Queue(w.note("task"))
	w.settle()
	w.want(300, 0, "task", "at once", "late", "tied")
}

func TestSettlingSkipsOnlySoFar(t *testing.T) {
	w := newWorld(t, nil)
	w.After(1500, func() {
		w.After(500, w.note("within"))
		w.After(501, w.note("beyond"))
	})
	w.settle()
	w.want(2000, 0, "within")
	if pending := w.Pending(); pending.Timers != 1 {
		t.Errorf("pending: %+v", pending)
	}
}

func TestACallDoesNotWaitForWhatCameBeforeIt(t *testing.T) {
	w := newWorld(t, nil)
	w.Every(100, func() {})
	w.fetch("/poll", w.note("answered"))
	w.nextCall(1)
	w.settle()
	w.want(1, 1)
	if pending := w.Pending(); !slices.Equal(pending.Requests, []string{"/poll"}) {
		t.Errorf("pending: %+v", pending)
	}
}

func TestTimeIsRealWhileARequestIsInFlight(t *testing.T) {
	w := newWorld(t, map[string]int64{"/data": 700})
	timeout := w.After(1000, w.note("timed out"))
	w.fetch("/data", func() {
		timeout.Stop()
		w.After(300, w.note("shown"))
	})
	w.settle()
	w.want(1000, 700, "shown")
}

func TestAResponseBetweenCallsBeatsItsTimeout(t *testing.T) {
	w := newWorld(t, map[string]int64{"/data": 700})
	w.fetch("/data", w.After(1000, w.note("timed out")).Stop)
	w.nextCall(60_000)
	w.want(60_000, 60_000)
}

func TestARequestSentWhileCatchingUpHasItsWholeTimeout(t *testing.T) {
	w := newWorld(t, nil)
	w.After(10, func() {
		w.After(1000, w.note("timed out"))
		w.fetch("/data", func() {})
	})
	w.nextCall(60_000)
	w.want(60_000, 60_000)
	w.nextCall(1000)
	w.want(61_000, 61_000, "timed out")
}

func TestCatchingUpIsBounded(t *testing.T) {
	w, rounds := newWorld(t, nil), 0
	w.Every(10, func() { rounds++ })
	w.nextCall(3600_000)
	if w.want(3600_000, 3600_000); rounds != mostCatchUps+1 {
		t.Errorf("%d rounds ran", rounds)
	}
}

func TestWaitingForResponsesIsBounded(t *testing.T) {
	for name, c := range map[string]struct {
		urls []string
		want int64
	}{
		"no answer":        {[]string{"/never"}, 2000},
		"a long poll":      {[]string{"/a"}, 2000},
		"an endless chain": {[]string{"/a", "/b"}, mostWaiting},
		"a quick chain":    {[]string{"/c", "/d"}, longestChain},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, map[string]int64{"/a": 900, "/b": 900, "/c": 1, "/d": 1})
			var again func()
			again = func() { w.fetch(c.urls[len(w.sentAt)%len(c.urls)], again) }
			again()
			w.settle()
			w.want(c.want, c.want)
		})
	}
}

func TestTimeSkipsPastABeacon(t *testing.T) {
	w := newWorld(t, nil)
	w.Send(host.Request{URL: "/beacon"}, Urgency{Unseen: true}, func(*host.Response) {})
	w.After(1500, w.note("shown"))
	w.settle()
	w.want(1500, 0, "shown")
}

func TestPollingKeepsItsPaceInRealTime(t *testing.T) {
	for name, start := range map[string]func(w *world){
		"interval": func(w *world) { w.Every(500, func() { w.fetch("/status", func() {}) }) },
		"chain": func(w *world) {
			var again func()
			again = func() { w.After(500, func() { w.fetch("/status", again) }) }
			again()
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, map[string]int64{"/status": 0})
			start(w)
			w.settle()
			// Each of these actions skips time without reaching the next poll.
			for range 20 {
				w.nextCall(1)
				w.After(100, func() {})
				w.settle()
			}
			_, err := w.Until(5000, func() bool { return false })
			w.must(err)
			if len(w.sentAt) < 10 {
				t.Errorf("polling stopped: %v", w.sentAt)
			}
			for i, at := range w.sentAt[1:] {
				if at-w.sentAt[i] < 500 {
					t.Fatalf("polls were sent at %v", w.sentAt)
				}
			}
		})
	}
}

func TestUntil(t *testing.T) {
	w := newWorld(t, nil)
	w.After(20_000, w.note("ready"))
	ready := func() bool { return len(w.happened) > 0 }
	if held, err := w.Until(5000, ready); held || err != nil {
		t.Errorf("too early: got %v, %v", held, err)
	}
	w.want(5000, 0)
	if held, err := w.Until(30_000, ready); !held || err != nil {
		t.Errorf("in time: got %v, %v", held, err)
	}
	w.want(20_000, 0, "ready")
}

func TestEndlessTasksAndClockReadsTakeTime(t *testing.T) {
	w := newWorld(t, nil)
	var again func()
	again = func() { w.Queue(again) }
	again()
	w.settle()
	w.want(2000, 0)
	for range 3 * readsPerTick {
		w.Read()
	}
	w.want(2003, 0)
}

func TestStoppingEndsOnlyTheCallsOwnRequests(t *testing.T) {
	w := newWorld(t, nil)
	w.fetch("/earlier", w.note("earlier failed"))
	w.nextCall(1)
	w.fetch("/own", w.note("own failed"))
	w.stopAt = 50
	if err := w.Settle(2000, func() bool { return true }); err == nil || fault.From(err).Code != fault.Cancelled || !slices.Equal(w.aborted, []int{1}) {
		t.Errorf("got %v, and aborted %v", err, w.aborted)
	}
	w.nextCall(1)
	w.want(51, 51, "own failed")
}

func TestAClosedScopeRunsNothing(t *testing.T) {
	w := newWorld(t, map[string]int64{"/data": 5, "/kept": 5})
	w.Queue(w.note("task"))
	w.After(1, w.note("timer"))
	w.fetch("/data", w.note("response"))
	w.Send(host.Request{URL: "/kept"}, Urgency{KeepAlive: true}, func(*host.Response) { w.note("kept")() })
	w.Close()
	w.nextCall(10)
	if w.want(10, 10); !slices.Equal(w.aborted, []int{0}) {
		t.Errorf("aborted %v", w.aborted)
	}
}

func TestBlockRunsNothingElse(t *testing.T) {
	w := newWorld(t, map[string]int64{"/quick": 10, "/slow": 100})
	w.After(5, w.note("timer"))
	w.fetch("/quick", w.note("quick"))
	w.fetch("/slow", w.note("slow")).Block()
	w.want(100, 100, "slow")
	w.settle()
	w.want(100, 100, "slow", "quick", "timer")
}

func TestImpatientScopeBlocksOnlySoLongInEachCall(t *testing.T) {
	w := newWorld(t, map[string]int64{"/slow": 100})
	w.Impatient = true
	w.fetch("/never", w.note("failed")).Block()
	w.fetch("/slow", w.note("failed at once")).Block()
	w.want(mostWaiting, mostWaiting, "failed", "failed at once")
	w.nextCall(1)
	w.fetch("/slow", w.note("slow")).Block()
	w.want(mostWaiting+101, mostWaiting+101, "failed", "failed at once", "slow")
}
