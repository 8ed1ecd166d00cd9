package home

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestStateFolder(t *testing.T) {
	user, state := t.TempDir(), t.TempDir()
	t.Setenv("HOME", user)
	t.Setenv("LocalAppData", filepath.Join(user, "Local"))
	t.Setenv("XDG_STATE_HOME", "relative")
	for system, want := range map[string]string{"linux": ".local/state", "darwin": "Library/Application Support", "windows": "Local"} {
		if got := stateFolder(system); got != filepath.Join(user, want) {
			t.Errorf("%s: got %s, want %s in the user's folder", system, got, want)
		}
	}
	t.Setenv("XDG_STATE_HOME", state)
	t.Setenv("HESOD_HOME", "")
	if got, err := Dir(); got != filepath.Join(state, "hesod") {
		t.Errorf("got %s, %v; want hesod in %s", got, err, state)
	}
}

func TestFilesAreInHesodHome(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("HESOD_HOME", dir)
	if got, err := IdentityKey(""); got != filepath.Join(dir, "identity.key") {
		t.Errorf("got %s, %v", got, err)
	}
	if got, err := KnownSigners(""); got != filepath.Join(dir, "known_signers.json") {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestNoHomeIsNotTheWorkingDirectory(t *testing.T) {
	for _, name := range []string{"HESOD_HOME", "XDG_STATE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, "")
	}
	if got, err := IdentityKey(""); err == nil || !strings.Contains(err.Error(), "HESOD_HOME") {
		t.Errorf("got %s, %v; want an error that names HESOD_HOME", got, err)
	}
	if got, err := IdentityKey("my.key"); got != "my.key" {
		t.Errorf("a chosen path needs no home, got %s, %v", got, err)
	}
}
