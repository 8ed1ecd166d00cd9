package worker

import (
	"cmp"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/hesod/hesod/internal/heap"
)

const (
	// exitOverLimit is how a worker says that it ended itself for using too much memory.
	exitOverLimit = 86
	watchPeriod   = 10 * time.Millisecond
	// headroom is garbage that may pile up before a collection, so that small pages never wait for one.
	headroom = 12 << 20
	// busyHeadroom takes its place for a while, once a call has allocated busyAfter. Such script
	// makes garbage so fast that collecting it each time the heap doubles would take a fifth of the time.
	busyHeadroom = 92 << 20
	busyAfter    = 8 << 20
	// busyObject is the most that script's objects come to on average. Larger ones are copies of a document, which cost little to collect.
	busyObject = 400
)

// memoryWatch ends the process when its pages hold more than the limit. It looks only while calls run.
type memoryWatch struct {
	limit int64

	mu    sync.Mutex
	calls int
	// ticking says that check is set. Setting a timer wakes a thread, so it stays set for as long as calls keep coming.
	ticking, called bool
	// allocatedBefore and objectsBefore are the counts at the first look during these calls, or 0.
	allocatedBefore, objectsBefore int64
	calm                           *time.Timer
	check                          *time.Timer
}

func watchMemory(limit int64) *memoryWatch {
	// The collector works hard before the limit is reached, so only what is live counts.
	debug.SetMemoryLimit(limit - limit/8)
	w := &memoryWatch{limit: limit}
	w.check, w.calm = time.AfterFunc(time.Hour, w.tick), time.AfterFunc(time.Hour, w.calmDown)
	w.allowUsual()
	return w
}

func (w *memoryWatch) begin() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.calls, w.called = w.calls+1, true; !w.ticking {
		w.ticking = true
		w.check.Reset(watchPeriod)
	}
}

// end gives the memory in use after a call.
func (w *memoryWatch) end() int64 {
	w.mu.Lock()
	if w.calls--; w.calls == 0 {
		w.allocatedBefore, w.objectsBefore = 0, 0
	}
	w.mu.Unlock()
	return w.enforce()
}

func (w *memoryWatch) tick() {
	w.enforce()
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.ticking, w.called = w.calls > 0 || w.called, false; w.ticking {
		w.check.Reset(watchPeriod)
	}
	if w.calls > 0 {
		w.pace()
	}
	heap.Worked()
}

func (w *memoryWatch) pace() {
	now, objects := heap.Allocated(), heap.Metric("/gc/heap/allocs:objects")
	w.allocatedBefore, w.objectsBefore = cmp.Or(w.allocatedBefore, now), cmp.Or(w.objectsBefore, objects)
	if bytes := now - w.allocatedBefore; bytes > busyAfter && bytes < (objects-w.objectsBefore)*busyObject {
		heap.Allow(heap.Garbage{Share: 100, Headroom: min(busyHeadroom, w.limit/8)})
		w.calm.Reset(heap.QuietAfter)
	}
}

// allowUsual halves the share: garbage lies among what pages keep, and the holes that it leaves cannot be given back.
func (w *memoryWatch) allowUsual() {
	heap.Allow(heap.Garbage{Share: 50, Headroom: min(headroom, w.limit/16)})
}

func (w *memoryWatch) calmDown() {
	w.allowUsual()
	debug.FreeOSMemory()
}

func (w *memoryWatch) enforce() int64 {
	used := inUse()
	// Some of it may be garbage; but far past the limit, a collection could take too long to tell.
	if used > w.limit && used < 2*w.limit {
		runtime.GC()
		used = inUse()
	}
	if used > w.limit {
		os.Exit(exitOverLimit)
	}
	return used
}

func inUse() int64 {
	return heap.Metric("/memory/classes/heap/objects:bytes", "/memory/classes/heap/stacks:bytes")
}
