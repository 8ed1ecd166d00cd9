//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// clockTick is the unit of the times in /proc/PID/stat.
const clockTick = 10 * time.Millisecond

// adoptOrphans keeps a worker that outlives its command among our descendants, where it is counted.
func adoptOrphans() error { return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

// numbers reads a file of /proc. One whose process has just ended has none.
func numbers(path string) (found []int) {
	data, _ := os.ReadFile(path)
	text := string(data)
	for field := range strings.FieldsSeq(text[strings.LastIndexByte(text, ')')+1:]) {
		number, _ := strconv.Atoi(field)
		found = append(found, number)
	}
	return found
}

func children(pid int) (pids []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		pids = append(pids, numbers(list)...)
	}
	return pids
}

func descendants() []int {
	pids := children(os.Getpid())
	for i := 0; i < len(pids); i++ {
		pids = append(pids, children(pids[i])...)
	}
	return pids
}

func usedBy(who int) time.Duration {
	var usage unix.Rusage
	check(unix.Getrusage(who, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func ownProcessorTime() time.Duration { return usedBy(unix.RUSAGE_SELF) }

// processorTime is that of all our descendants so far, running or ended.
func processorTime() time.Duration {
	total := usedBy(unix.RUSAGE_CHILDREN)
	for _, pid := range descendants() {
		var own unix.Timespec
		// This is the id that clock_getcpuclockid gives.
		if unix.ClockGettime(int32(^pid<<3|2), &own) == nil {
			total += time.Duration(own.Nano())
		}
		if stat := numbers(fmt.Sprintf("/proc/%d/stat", pid)); len(stat) > 14 {
			total += time.Duration(stat[13]+stat[14]) * clockTick // of its own children that have ended
		}
	}
	return total
}

// memory is what our descendants hold now, apart from files such as their program.
func memory() (bytes int64) {
	for _, pid := range descendants() {
		if pages := numbers(fmt.Sprintf("/proc/%d/statm", pid)); len(pages) > 2 {
			bytes += int64(pages[1]-pages[2]) * int64(os.Getpagesize())
		}
	}
	return bytes
}

func killDescendants() {
	for _, pid := range descendants() {
		_ = unix.Kill(pid, unix.SIGKILL) // it may have just ended
	}
}

// reap collects the orphans that have ended.
func reap() {
	for {
		if pid, _ := unix.Wait4(-1, nil, unix.WNOHANG, nil); pid <= 0 {
			return
		}
	}
}

// onOneCore keeps this process, and those that it starts, to one of its cores during some work.
func onOneCore(work func()) {
	var all, one unix.CPUSet
	check(unix.SchedGetaffinity(0, &all))
	for core := 0; one.Count() == 0; core++ {
		if all.IsSet(core) {
			one.Set(core)
		}
	}
	keepTo(&one)
	defer keepTo(&all)
	work()
}

func keepTo(cores *unix.CPUSet) {
	for _, thread := range must(os.ReadDir("/proc/self/task")) {
		_ = unix.SchedSetaffinity(must(strconv.Atoi(thread.Name())), cores) // it may have ended
	}
}
