//go:build !linux

package child

import "os"

// Elsewhere a worker ends when its input closes, and needs none of Linux's refinements.

func startAgain(args []string, streams ...*os.File) (*os.Process, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return os.StartProcess(program, args, &os.ProcAttr{Env: environment(), Files: streams})
}

func unpolledPipe() (r, w *os.File, err error) { return os.Pipe() }
func widen(*os.File)                           {}

// Name does nothing: a worker has its program's name already.
func Name(string) {}
