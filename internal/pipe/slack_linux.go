package pipe

import (
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	timerSlack = 400 * time.Microsecond
	// Telling every thread stops them all, which a process that is just starting cannot spare.
	slackenAfter = 30 * time.Millisecond
)

// SlackenTimers lets the kernel ring the timers of this process, and of those
// that it starts, up to 0.4 ms late. For some milliseconds after each pause Go's
// monitor thread wakes as often as the kernel lets it, which is a seventh of a short session's time.
func SlackenTimers() {
	time.AfterFunc(slackenAfter, func() {
		// It is only faster, and a program with cgo cannot have it.
		_, _, _ = syscall.AllThreadsSyscall(unix.SYS_PRCTL, unix.PR_SET_TIMERSLACK, uintptr(timerSlack), 0)
	})
}
