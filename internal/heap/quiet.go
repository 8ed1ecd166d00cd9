package heap

import (
	"runtime"
	"runtime/debug"
	"sync"
	"time"
)

const (
	// pauseAfter is how long without work counts as a pause. A process that stays busy says so more often than that.
	pauseAfter = 15 * time.Millisecond
	// QuietAfter is how long without work counts as quiet.
	QuietAfter = time.Second
	// A collection takes time in step with the live heap, so it has to free a share of that.
	leastGarbage, leastShare = 1 << 20, 16
)

var quiet struct {
	sync.Mutex
	pause, timer *time.Timer
	// freed says that something has been let go of since allocated was read.
	freed     bool
	allocated int64
}

// Worked says that the process is busy now, and may have made garbage.
func Worked() { note(false) }

// Freed is Worked for a process that has let go of much that it held.
func Freed() { note(true) }

func note(freed bool) {
	quiet.Lock()
	defer quiet.Unlock()
	if quiet.freed = quiet.freed || freed; quiet.timer == nil {
		quiet.pause, quiet.timer = time.AfterFunc(pauseAfter, catchUp), time.AfterFunc(QuietAfter, giveBack)
	} else {
		quiet.pause.Reset(pauseAfter)
		quiet.timer.Reset(QuietAfter)
	}
}

// catchUp makes the collection that headroom put off, while nobody waits for it.
// The next work then reuses that memory, which is cheaper than touching more.
func catchUp() {
	if kept := live(); Metric("/memory/classes/heap/objects:bytes") > kept+max(kept, leastGarbage) {
		runtime.GC()
	}
}

func giveBack() {
	allocated := Allocated()
	quiet.Lock()
	worthIt := quiet.freed || allocated-quiet.allocated > max(leastGarbage, live()/leastShare)
	if worthIt {
		quiet.freed, quiet.allocated = false, allocated
	}
	quiet.Unlock()
	if worthIt {
		debug.FreeOSMemory()
	}
}
