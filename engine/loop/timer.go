package loop

import (
	"container/heap"
	"slices"
)

// Timer runs a function after a delay on the virtual clock.
type Timer struct {
	scope   *Scope
	run     func()
	delay   int64
	repeats bool
	// throttled marks a task that became a timer because it was part of an endless burst.
	throttled bool
	cause     *cause

	due int64
	// ticket orders timers that are due together, and tells a queue's current entry from its stale ones.
	ticket int
	// set is its ticket from when it was set, however it has been postponed since.
	set     int
	stopped bool
	polls   bool
}

// timers is the loop's part that keeps them.
type timers struct {
	tickets int
	all     timerQueue
	// own holds the timers that descend from the current call.
	own timerQueue
	// fresh holds the timers set by the current task.
	fresh []*Timer
	// polling holds the timers that look like a page polling a server.
	polling []*Timer
}

// After runs a function once, delay milliseconds from now.
func (s *Scope) After(delay int64, run func()) *Timer {
	return s.schedule(&Timer{scope: s, delay: max(delay, 0), run: run, cause: s.current})
}

// Every runs a function until the timer is stopped.
func (s *Scope) Every(period int64, run func()) *Timer {
	timer := s.After(period, run)
	timer.repeats = true
	return timer
}

// Stop cancels the timer, which may be nil.
func (t *Timer) Stop() {
	if t != nil {
		t.stopped, t.run = true, nil
	}
}

func (t *Timer) live() bool { return !t.stopped && !t.scope.closed }

func (l *Loop) schedule(t *Timer) *Timer {
	if t.cause.Nesting > 5 && !t.throttled {
		t.delay = max(t.delay, 4)
	}
	l.fresh = append(l.fresh, t)
	l.enqueue(t, l.now+t.delay)
	t.set = t.ticket
	return t
}

func (l *Loop) enqueue(t *Timer, due int64) {
	l.tickets++
	t.due, t.ticket = due, l.tickets
	entry := timerEntry{t, due, t.ticket}
	heap.Push(&l.all, entry)
	if t.cause.Call == l.call {
		heap.Push(&l.own, entry)
	}
}

func (l *Loop) fire(t *Timer) {
	next, run := *t.cause, t.run
	next.Timers++
	next.Nesting++
	if !t.throttled {
		next.Burst = 0
	}
	if t.delay > 0 {
		next.Waited = t.delay
	}
	t.ticket = 0
	l.run(task{t.scope, next, func() {
		run()
		if t.repeats && t.live() {
			t.cause = l.current
			l.schedule(t)
		} else {
			t.Stop()
		}
	}})
}

// classifyTimers finds the polling timers among those that a task set: the
// ones that repeat a delay which led to a request, and any after two such rounds.
func (l *Loop) classifyTimers() {
	for _, t := range l.fresh {
		if c := t.cause; !t.polls && (c.Polls > 1 || c.Polls == 1 && c.Period == t.delay) {
			t.polls = true
			l.polling = append(l.polling, t)
		}
	}
	clear(l.fresh)
	l.fresh = l.fresh[:0]
}

// pollsBy reports whether the page will poll at or before a time.
func (l *Loop) pollsBy(time int64) bool {
	l.polling = slices.DeleteFunc(l.polling, func(t *Timer) bool { return !t.live() })
	return slices.ContainsFunc(l.polling, func(t *Timer) bool { return t.due <= time })
}

// skipTo moves the clock without real time passing. Polling timers move with
// it, so that a server never sees them come faster than the page meant.
func (l *Loop) skipTo(time int64) {
	l.postpone(l.polling, time-l.now)
	l.now = time
}

func (l *Loop) postpone(timers []*Timer, by int64) {
	for _, t := range timers {
		if t.live() {
			l.enqueue(t, t.due+by)
		}
	}
}

// sweepTimers lets go of dead timers, which would keep their document alive until they were due.
func (l *Loop) sweepTimers() {
	for _, queue := range []*timerQueue{&l.all, &l.own} {
		*queue = slices.DeleteFunc(*queue, timerEntry.stale)
		heap.Init(queue)
	}
}
