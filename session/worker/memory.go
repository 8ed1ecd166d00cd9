package worker

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
)

const (
	// exitOverLimit is how a worker says that it ended itself for using too much memory.
	exitOverLimit = 86
	watchPeriod   = 10 * time.Millisecond
	// returnAfter is how long after pages have closed their memory goes back to the system.
	returnAfter = time.Second
	// headroom is garbage that may pile up before a collection, so that small pages never wait for one.
	headroom = 16 << 20
)

// memoryWatch ends the process when its pages hold more than the limit. It looks only while a call runs.
type memoryWatch struct {
	limit   int64
	ballast []byte

	mu       sync.Mutex
	calls    int
	check    *time.Timer
	giveBack *time.Timer
}

func watchMemory(limit int64) *memoryWatch {
	// The collector works hard before the limit is reached, so only what is live counts.
	debug.SetMemoryLimit(limit - limit/8)
	w := &memoryWatch{limit: limit, ballast: make([]byte, min(headroom, limit/16))} // never touched, so never resident
	w.check, w.giveBack = time.AfterFunc(time.Hour, w.tick), time.AfterFunc(time.Hour, debug.FreeOSMemory)
	return w
}

func (w *memoryWatch) begin() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.calls++; w.calls == 1 {
		w.check.Reset(watchPeriod)
	}
}

// end gives the memory in use after a call.
func (w *memoryWatch) end() int64 {
	w.mu.Lock()
	if w.calls--; w.calls == 0 {
		w.check.Stop()
	}
	w.mu.Unlock()
	return w.enforce()
}

func (w *memoryWatch) freed() { w.giveBack.Reset(returnAfter) }

func (w *memoryWatch) tick() {
	w.enforce()
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.calls > 0 {
		w.check.Reset(watchPeriod)
	}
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
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() + samples[1].Value.Uint64())
}
