// Package filelock keeps a file to one process. A lock ends when its file is
// closed, however the process ends, so none is ever stale.
package filelock

import "errors"

// ErrHeld says that another open file has the lock.
var ErrHeld = errors.New("the file is locked by another process")
