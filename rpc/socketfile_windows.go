package rpc

import (
	"errors"
	"net"

	"golang.org/x/sys/windows"
)

const errRefused = windows.WSAECONNREFUSED

// listenPrivately relies on the folder's access list, which the socket inherits.
func listenPrivately(path string) (net.Listener, error) { return net.Listen("unix", path) }

// lockFile holds a file until unlock removes it. The lock dies with the process.
func lockFile(path string) (unlock func(), err error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	const unshared = 0
	lock, err := windows.CreateFile(name, windows.GENERIC_WRITE, unshared, nil,
		windows.OPEN_ALWAYS, windows.FILE_FLAG_DELETE_ON_CLOSE, 0)
	if errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
		return nil, errInUse
	}
	if err != nil {
		return nil, err
	}
	return func() { _ = windows.CloseHandle(lock) }, nil
}
