package cli

import (
	"context"
	"errors"
	"io"
	"runtime"
	"sync"
	"syscall"
)

// IsClosedPipe reports whether a write failed only because its reader has
// left, as `head` does. That is no failure of the command's.
func IsClosedPipe(err error) bool {
	const brokenPipe, pipeClosing = syscall.Errno(109), syscall.Errno(232)
	if runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, pipeClosing)) {
		return true
	}
	return errors.Is(err, syscall.EPIPE)
}

// watchedWriter remembers a failed write, whoever made it.
type watchedWriter struct {
	w   io.Writer
	mu  sync.Mutex
	err error
}

func (w *watchedWriter) Write(p []byte) (int, error) {
	n, err := w.w.Write(p)
	if err != nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.err = err
	}
	return n, err
}

func (w *watchedWriter) failure() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.err
}

// interruptible gives a reader that fails when ctx ends, so that Ctrl-C stops a
// command that waits on a terminal. It takes no input before its first Read.
func interruptible(ctx context.Context, r io.Reader) (input io.Reader, release func()) {
	from, to := io.Pipe()
	stop := context.AfterFunc(ctx, func() { to.CloseWithError(ctx.Err()) })
	start := sync.OnceFunc(func() {
		go func() {
			_, err := io.Copy(to, r)
			to.CloseWithError(err)
		}()
	})
	read := func(p []byte) (int, error) {
		start()
		return from.Read(p)
	}
	return readerFunc(read), func() {
		stop()
		_ = from.Close() // cannot fail
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }
