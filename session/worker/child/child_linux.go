package child

import (
	"os"
	"syscall"
)

// startAgain runs the very file that is running, even if it has since been replaced.
// os.StartProcess would first start another process, to see what the kernel supports.
func startAgain(args []string, input, output, errors *os.File) (*os.Process, error) {
	pid, err := syscall.ForkExec("/proc/self/exe", args, &syscall.ProcAttr{
		Env: environment(), Files: []uintptr{input.Fd(), output.Fd(), errors.Fd()},
		// A terminal's signals pass it by, and it ends with the daemon even if it is too busy to see its input close.
		Sys: &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL},
	})
	if err != nil {
		return nil, os.NewSyscallError("fork/exec", err)
	}
	return os.FindProcess(pid)
}

// Name undoes, in a worker, the name that starting from /proc/self/exe gives.
func Name(name string) { _ = os.WriteFile("/proc/self/comm", []byte(name), 0) }

// unpolledPipe is a pipe whose data wakes only its reader, and not Go's poller too.
func unpolledPipe() (r, w *os.File, err error) {
	var ends [2]int
	if err := syscall.Pipe2(ends[:], syscall.O_CLOEXEC); err != nil {
		return nil, nil, os.NewSyscallError("pipe2", err)
	}
	return os.NewFile(uintptr(ends[0]), "|0"), os.NewFile(uintptr(ends[1]), "|1"), nil
}

// widen is only faster, so failing is no error.
func widen(pipe *os.File) {
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { _, _, _ = syscall.Syscall(syscall.SYS_FCNTL, fd, syscall.F_SETPIPE_SZ, PipeSize) })
	}
}
