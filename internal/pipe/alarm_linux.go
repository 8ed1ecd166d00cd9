package pipe

import (
	"io"
	"os"
	"runtime"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// lingerMillis is how long a read waits on its own thread before it parks.
	lingerMillis = 1
	// A goroutine that has not parked for 10 ms loses its processor, after
	// which the runtime's monitor wakes every 20 µs for a while.
	yieldEvery  = 5 * time.Millisecond
	longestSpin = 400 * time.Microsecond
	mostSatOut  = 32
	// Whoever keeps an offered core for timeSlice may be a stranger, and a sleeper would have been woken sooner.
	// Spinning then stops for crowdedFor times as long, which bounds what a busy machine loses by it.
	timeSlice  = time.Millisecond
	crowdedFor = 50
	// atomicWrite is how much a pipe that is not full takes at once.
	atomicWrite = 4096
)

// lingering is set while some read waits on its thread. That thread keeps one
// of the scheduler's processors from other goroutines, so only one may.
var lingering atomic.Bool

// yielded is when a lingering read last let the scheduler run.
var yielded time.Time

// alarm is an epoll set of one input. Go's poller watches the set and not the
// input, so it hears of nothing while the alarm is off.
type alarm struct {
	input, events syscall.RawConn
	file          *os.File
	mayLinger     bool
	// sitOut is how many more waits will not spin, and penalty how many will not after the next failure.
	sitOut, penalty int
	crowdedUntil    time.Time
}

func newAlarm(from io.Reader) *alarm {
	input := descriptorOf(from)
	if input == nil {
		return nil
	}
	fd, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil
	}
	err = unix.SetNonblock(fd, true) // which has os.NewFile give it to the poller
	a := &alarm{input: input, file: os.NewFile(uintptr(fd), "alarm"), mayLinger: runtime.GOMAXPROCS(0) > 1}
	if a.events = descriptorOf(a.file); err != nil || !a.control(unix.EPOLL_CTL_ADD, 0) {
		a.close()
		return nil
	}
	return a
}

func descriptorOf(stream any) syscall.RawConn {
	file, isFile := stream.(*os.File)
	if !isFile {
		return nil
	}
	raw, _ := file.SyscallConn() // nil for a nil file
	return raw
}

func (a *alarm) control(operation int, events uint32) (done bool) {
	// A closed file runs nothing, which leaves done false.
	_ = a.events.Control(func(set uintptr) {
		_ = a.input.Control(func(fd uintptr) {
			done = unix.EpollCtl(int(set), operation, int(fd), &unix.EpollEvent{Events: events | unix.EPOLLONESHOT}) == nil
		})
	})
	return done
}

// set turns the alarm on, to ring once, or off. It reports whether it could.
func (a *alarm) set(on bool) bool {
	if on {
		return a.control(unix.EPOLL_CTL_MOD, unix.EPOLLIN)
	}
	return a.control(unix.EPOLL_CTL_MOD, 0)
}

// wait parks until the alarm rings, or reports false once it is closed.
func (a *alarm) wait() bool {
	return a.events.Read(func(set uintptr) bool {
		var event [1]unix.EpollEvent
		count, _ := unix.EpollWait(int(set), event[:], 0)
		return count > 0
	}) == nil
}

// linger reports whether a read would return at once, and gives input a moment to come.
func (a *alarm) linger() bool {
	if !a.mayLinger || calls.Load() > 1 || !lingering.CompareAndSwap(false, true) {
		return ready(a.input, unix.POLLIN, 0)
	}
	defer lingering.Store(false)
	if now := time.Now(); now.Sub(yielded) > yieldEvery {
		yielded = now
		runtime.Gosched()
	}
	return a.spin() || ready(a.input, unix.POLLIN, lingerMillis)
}

// spin looks for input without sleeping, since waking an idle core takes longer than a small call does.
// Between looks it offers the core to others, of whom the sender is often one.
// It is done only while it pays: each failure sits out twice as many waits.
func (a *alarm) spin() bool {
	start := time.Now()
	if a.sitOut > 0 || start.Before(a.crowdedUntil) {
		a.sitOut = max(a.sitOut-1, 0)
		return false
	}
	for now := start; now.Sub(start) < longestSpin; {
		if ready(a.input, unix.POLLIN, 0) {
			if now != start {
				a.penalty /= 2
			}
			return true
		}
		offered := now
		_, _ = unix.RawSyscallNoError(unix.SYS_SCHED_YIELD, 0, 0, 0)
		if now = time.Now(); now.Sub(offered) > timeSlice {
			a.crowdedUntil = now.Add(min(crowdedFor*now.Sub(offered), time.Second))
		}
	}
	a.sitOut, a.penalty = a.penalty, min(2*a.penalty+1, mostSatOut)
	return false
}

func (a *alarm) close() { _ = a.file.Close() } // it holds no data

func ready(raw syscall.RawConn, events int16, millis int) bool {
	count := 0
	closed := raw.Control(func(fd uintptr) { count, _ = unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: events}}, millis) })
	return count > 0 || closed != nil
}

// HasRoom reports whether size bytes can surely be written without waiting.
func HasRoom(w io.Writer, size int) bool {
	raw := descriptorOf(w)
	return size <= atomicWrite && raw != nil && ready(raw, unix.POLLOUT, 0)
}
