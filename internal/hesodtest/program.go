// Package hesodtest tests hesod as a user meets it: a process of its own, a
// JSON-RPC connection, and small sites on the loopback interface.
//
//	s, site := hesodtest.Open(t, hesodtest.Routes{"/": `<a href="/next">Next</a>`, "/next": `<title>Two</title>`})
//	s.Call("click", "text", "Next").Want(`{"navigated": true, "title": "Two"}`)
//	s.Call("click", "text", "Next").WantError("selector_not_matched")
//	site.WantHits("/next", 1)
//
// Every test is also a test of replay. Before a session ends, whether by
// session.close, with its connection or with the test, it is stamped, and
// another process must run that plat to the same hash. Only a signal ends a
// session unchecked. A test also fails if the daemon writes anything but
// protocol, or does not exit with 0 when its input ends.
//
// The package's TestMain must call [Main].
package hesodtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

const programName = "hesod"

// patience turns a hang into a failure. No passing test comes near it.
const patience = 90 * time.Second

// Main runs the tests with a copy of the test binary on PATH as hesod. The copy
// knows itself by its file name, so it stays hesod when it starts itself again,
// whatever the arguments and environment.
func Main(m *testing.M, main func()) {
	if self, err := os.Executable(); err == nil && strings.TrimSuffix(filepath.Base(self), ".exe") == programName {
		main()
		os.Exit(0)
	}
	testscript.Main(m, map[string]func(){programName: main})
}

// Environ is the environment of a user who has never run hesod, with this state folder.
func Environ(home string) []string {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "HESO") })
	return append(env, Settings(home)...)
}

// Settings are the entries that Environ adds.
func Settings(home string) []string {
	// The race detector would otherwise sleep for a second at every exit.
	return []string{"HESOD_HOME=" + home, "GORACE=atexit_sleep_ms=0"}
}

// Command prepares a run of hesod, with an empty working directory and state folder.
func Command(t testing.TB, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), programName, args...)
	cmd.Dir, cmd.Env = t.TempDir(), Environ(t.TempDir())
	return cmd
}

// Await receives from a channel, and fails the test if nothing ever comes.
func Await[T any](t testing.TB, channel <-chan T, what string) (value T) {
	t.Helper()
	select {
	case value = <-channel:
	case <-time.After(patience):
		t.Fatalf("gave up waiting for %s", what)
	}
	return value
}

// Eventually waits for something that no channel announces.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
