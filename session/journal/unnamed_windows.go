package journal

import (
	"crypto/rand"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// unnamedFile makes a file that goes when it is closed or the process ends.
func unnamedFile() (*os.File, error) {
	path := filepath.Join(os.TempDir(), "hesod-journal-"+rand.Text())
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}
