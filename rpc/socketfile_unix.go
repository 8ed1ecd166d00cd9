//go:build unix

package rpc

import (
	"context"
	"errors"
	"net"
	"os"
	"runtime"
	"syscall"
)

const errRefused = syscall.ECONNREFUSED

// listenPrivately makes a socket whose mode is 0600 from its first moment.
func listenPrivately(path string) (net.Listener, error) {
	var config net.ListenConfig
	if runtime.GOOS == "linux" {
		// Linux gives the file the mode of the unbound socket, which spares
		// the rest of the process a change of umask.
		config.Control = func(_, _ string, socket syscall.RawConn) (err error) {
			reached := socket.Control(func(fd uintptr) { err = syscall.Fchmod(int(fd), 0o600) })
			return errors.Join(reached, err)
		}
	} else {
		defer syscall.Umask(syscall.Umask(0o177))
	}
	return config.Listen(context.Background(), "unix", path)
}

// lockFile holds a file until unlock removes it. The lock dies with the process.
func lockFile(path string) (unlock func(), err error) {
	lock, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR|syscall.O_NOFOLLOW, 0o600)
	if err != nil {
		return nil, err
	}
	file, err := lock.Stat()
	if err == nil {
		err = syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	}
	// A lock on a file that its last holder has removed excludes nobody.
	if errors.Is(err, syscall.EWOULDBLOCK) || err == nil && !names(path, file) {
		err = errInUse
	}
	if err != nil {
		_ = lock.Close()
		return nil, err
	}
	return func() {
		_ = os.Remove(path) // one left behind is reused
		_ = lock.Close()
	}, nil
}
