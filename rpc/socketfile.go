package rpc

import (
	"errors"
	"io/fs"
	"net"
	"os"
	"strings"
	"syscall"

	"github.com/hesod/hesod/internal/fault"
)

const maxSocketPath = len(syscall.RawSockaddrUnix{}.Path) - 1

var errInUse = errors.New("another process is listening there")

// socketFile is a listener that removes its file on Close, if that is still its own.
type socketFile struct {
	*net.UnixListener
	path string
	file fs.FileInfo
}

func claimSocket(path string) (*socketFile, error) {
	if strings.HasPrefix(path, "@") {
		path = "./" + path // otherwise an abstract socket, which has no permissions
	}
	switch {
	case path == "" || strings.ContainsRune(path, 0):
		return nil, fault.Input(fault.InvalidArgument, "%q is not a path for a socket", path)
	case len(path) > maxSocketPath:
		return nil, fault.Input(fault.InvalidArgument,
			"the socket path is too long: %s has %d bytes, and this system allows %d", path, len(path), maxSocketPath)
	}
	socket, err := replaceSocket(path)
	switch {
	case errors.Is(err, errInUse):
		return nil, fault.New("socket_in_use", "cannot listen on %s: %v", path, err)
	case err != nil:
		if detail, ok := errors.AsType[*fs.PathError](err); ok {
			err = detail.Err // its path may be the lock's, which the user never named
		}
		return nil, fault.New("socket_unavailable", "cannot listen on %s: %v", path, err)
	}
	return socket, nil
}

func replaceSocket(path string) (*socketFile, error) {
	// Without the lock, two daemons could both find the file stale, and the
	// slower would remove the socket of the faster.
	unlock, err := lockFile(path + ".hesod-lock")
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := removeStale(path); err != nil {
		return nil, err
	}
	listener, err := listenPrivately(path)
	if err != nil {
		return nil, err
	}
	file, err := os.Lstat(path)
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	socket := &socketFile{listener.(*net.UnixListener), path, file}
	socket.SetUnlinkOnClose(false)
	return socket, nil
}

func removeStale(path string) error {
	file, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case file.Mode()&fs.ModeSocket == 0:
		return errors.New("it exists and is not a socket")
	}
	probe, err := net.Dial("unix", path)
	switch {
	case err == nil:
		_ = probe.Close()
		return errInUse
	case errors.Is(err, errRefused):
		err = os.Remove(path)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil // its daemon has just shut down
	}
	return err
}

// Close removes the file first, so that no other daemon finds it stale in between.
func (s *socketFile) Close() error {
	var err error
	if names(s.path, s.file) {
		err = os.Remove(s.path)
	}
	return errors.Join(err, s.UnixListener.Close())
}

// names reports whether a path still leads to a file.
func names(path string, file fs.FileInfo) bool {
	now, err := os.Lstat(path)
	return err == nil && os.SameFile(now, file)
}
