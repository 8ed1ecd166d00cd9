package worker

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"
)

// ownProgram is the very file that is running, even if it has since been replaced.
func ownProgram() (string, error) { return "/proc/self/exe", nil }

// nameProcess undoes the name that starting from /proc/self/exe gives.
func nameProcess() { _ = os.WriteFile("/proc/self/comm", []byte(filepath.Base(os.Args[0])), 0) }

// bindToDaemon keeps a terminal's signals from the worker, and has the kernel
// end it with the daemon even if it is too busy to see its input close.
func bindToDaemon(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// pollable lets the scheduler wait on a pipe, so that the thread which reads a call can go on to run it.
func pollable(pipe *os.File) *os.File {
	fd := pipe.Fd()
	if syscall.SetNonblock(int(fd), true) != nil {
		return pipe
	}
	return os.NewFile(fd, pipe.Name())
}

// widen lets a whole page cross a pipe in one write. It is only faster, so failing is no error.
func widen(pipe *os.File) {
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, largestKeptBuffer) })
	}
}
