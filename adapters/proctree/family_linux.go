package proctree

import (
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// The kernel hands a subreaper every orphan below it, so there is nothing to keep count of.
const (
	adoptsOrphans  = true
	censusInterval = 0
)

type family struct{}

// ownProgram is the very file that is running, even if it has since been replaced.
func ownProgram() (string, error) { return "/proc/self/exe", nil }

func (family) adopt(child *syscall.SysProcAttr) error {
	_ = os.WriteFile("/proc/self/comm", []byte(filepath.Base(os.Args[0])), 0) // in place of "exe"
	child.Pdeathsig = syscall.SIGKILL
	return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
}

// members gives the keeper's children. Deeper descendants become children as their parents end.
func (family) members(int, bool) (pids []int) {
	entries, _ := os.ReadDir("/proc") // it is there: the keeper was started from it
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil && isChild(pid) {
			pids = append(pids, pid)
		}
	}
	return pids
}

// isChild tries a wait that neither blocks nor reaps, which costs far less than reading the process's stat file.
func isChild(pid int) bool {
	return unix.Waitid(unix.P_PID, pid, new(unix.Siginfo), unix.WEXITED|unix.WNOHANG|unix.WNOWAIT|unix.WALL, nil) == nil
}
