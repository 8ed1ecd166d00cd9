package receipts

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/hesod/hesod/internal/fault"
)

// TestMain seeds the property tests; -rapid.seed overrides it.
func TestMain(m *testing.M) {
	check(flag.Set("rapid.seed", "1"))
	check(os.Unsetenv("HESO_TRUSTED_KEYS"))
	m.Run()
}

var alice, bob = NewKey([32]byte{1}), NewKey([32]byte{2})

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func save(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "file")
	check(os.WriteFile(path, []byte(content), 0o600))
	return path
}

// codeOf gives a fault's code and exit code, or "" and 0 for success.
func codeOf(err error) (string, int) {
	if err == nil {
		return "", 0
	}
	return fault.From(err).Code, fault.From(err).ExitCode()
}
