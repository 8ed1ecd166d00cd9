// Package sharedtest finds the conformance data that is kept outside the
// repository: other projects' test vectors and recorded pages.
//
// HESOD_SHARED names that folder. Without it the tests that need the data are
// skipped, so that a fresh clone passes; with it they must run.
package sharedtest

import (
	"os"
	"path/filepath"
	"testing"
)

// Path gives the file or folder at the slash-separated name under
// $HESOD_SHARED. It skips the test when the variable is unset, and fails it
// when the name is missing.
func Path(t testing.TB, name string) string {
	t.Helper()
	root := os.Getenv("HESOD_SHARED")
	if root == "" {
		t.Skipf("needs %s: set HESOD_SHARED to the folder of conformance data", name)
	}
	path := filepath.Join(root, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("HESOD_SHARED is set, but lacks %s: %v", name, err)
	}
	return path
}

// Read gives the content of the file that Path finds.
func Read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}
