package hesodtest

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// Workers gives the process ids of the daemon's children.
func (d *Daemon) Workers() (pids []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", d.PID())) // the pattern is valid
	for _, list := range lists {
		children, _ := os.ReadFile(list) // the thread may have ended
		for child := range strings.FieldsSeq(string(children)) {
			pid, err := strconv.Atoi(child)
			check(d.t, err)
			pids = append(pids, pid)
		}
	}
	return pids
}

// KillWorkers ends the daemon's workers as a crash would, and reports whether it had any.
func (d *Daemon) KillWorkers() bool {
	pids := d.Workers()
	for _, pid := range pids {
		_ = syscall.Kill(pid, syscall.SIGKILL) // it may have just ended
	}
	return len(pids) > 0
}

// Running reports whether a process exists and has not ended.
func Running(pid int) bool {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return err == nil && !strings.Contains(string(stat), ") Z ")
}
