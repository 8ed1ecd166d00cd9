// Package loop is the event loop and the virtual clock of a group of windows.
//
// Nothing runs between calls. A call begins with [Loop.Begin], which moves the
// clock on by the real time that has passed, and may end with [Loop.Settle] or
// [Loop.Until], which run the page further. With nothing in flight the clock
// skips to the next timer, so a debounce costs no real time. While a request is
// in flight or the page is polling, it moves only as real time does.
//
// Every task carries its cause: the call it descends from, and the timers and
// requests on the way. That is how an action waits for its own effects, and not
// for a carousel or a long poll that was there before it.
//
// An open stream never ends, so it is not waited for. While there is one, Until
// keeps to real time, and Settle skips only to a timer that cannot be the
// stream's heartbeat or timeout; those keep their distance.
package loop

import (
	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/fifo"
)

const (
	// tasksPerCheck is how often a busy loop lets the host stop it.
	tasksPerCheck = 64
	// longestBurst is how deep tasks may queue one another before each takes a millisecond.
	longestBurst = 1000
	// readsPerTick is how often one task may read the clock before it moves, which ends a spin on Date.now().
	readsPerTick = 256
)

// Loop runs tasks one at a time. It belongs to one goroutine.
type Loop struct {
	// AfterTask, if set, runs at the end of every task.
	AfterTask func()

	host host.Host
	now  int64
	// arrears is the time that Begin is still catching up to.
	arrears int64
	stop    *fault.Error

	tasks   []task
	ran     int
	reads   int
	call    int
	current *cause

	budget budget
	timers
	flights      []*Flight
	lastResponse int64
	// stirred says that a stream had traffic in the running task, and stirredAt
	// is the last timer's ticket at the end of the latest such task.
	stirred   bool
	stirredAt int
	// wakeAt is a time that Until must not skip past.
	wakeAt int64
}

type task struct {
	scope *Scope
	cause cause
	run   func()
}

// cause is how a task came about.
type cause struct {
	Call int
	// Burst counts the tasks queued one by another since a timer or response.
	Burst int
	// Timers and Requests count those on the way from the call.
	Timers, Requests int
	// Nesting is the standard's timer nesting level.
	Nesting int
	// Waited is the delay of the latest timer since the latest request.
	Waited int64
	// Polls counts the requests that followed a delay, and Period is the latest such delay.
	Polls  int
	Period int64
	// Endpoint is where the latest request went, and Patience when waiting for it ends.
	Endpoint string
	Patience int64
}

// New makes a loop whose clock starts at now, in Unix milliseconds.
func New(h host.Host, now int64) *Loop { return &Loop{host: h, now: now, current: &cause{}} }

// Now is the virtual time in Unix milliseconds.
func (l *Loop) Now() int64 { return l.now }

// Idle reports whether the call has run no task, and has left none to run.
func (l *Loop) Idle() bool { return l.ran+len(l.tasks)+len(l.fresh)+len(l.flights) == 0 }

// Read is Now for script, which may be spinning until it changes.
func (l *Loop) Read() int64 {
	if l.reads++; l.reads%readsPerTick == 0 {
		l.now++
	}
	return l.now
}

// runReady runs queued tasks and due timers until there are none, or the host says stop.
func (l *Loop) runReady() {
	for l.stop == nil {
		if len(l.tasks) > 0 {
			l.run(fifo.Shift(&l.tasks))
		} else if timer := l.all.first(); timer != nil && timer.due <= l.now {
			l.fire(timer)
		} else {
			return
		}
	}
}

func (l *Loop) run(t task) {
	if t.scope.closed {
		return
	}
	l.current, l.reads = &t.cause, 0
	t.run()
	l.endTask()
	if l.ran++; l.ran%tasksPerCheck == 0 {
		l.await(0)
	}
}

// endTask also ends what the call itself did, which is a task of sorts.
func (l *Loop) endTask() {
	if l.AfterTask != nil {
		l.AfterTask()
	}
	l.classifyTimers()
	if l.stirred {
		l.stirred, l.stirredAt = false, l.tickets
	}
	l.current = &cause{Call: l.call}
}
