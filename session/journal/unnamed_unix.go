//go:build unix

package journal

import "os"

// unnamedFile makes a file that nothing else can open, and that goes when it is closed or the process ends.
func unnamedFile() (*os.File, error) {
	file, err := os.CreateTemp("", "hesod-journal-")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		_ = file.Close()
		return nil, err
	}
	return file, nil
}
