// Package home says where hesod keeps a user's state: the identity key, the
// pinned signers and persisted sessions.
//
// It is never the working directory, where a key would be committed by
// accident and a downloaded folder could bring pins of its own. The package
// only names paths; whoever writes there creates the folder.
package home

import (
	"os"
	"path/filepath"
	"runtime"

	"github.com/hesod/hesod/internal/fault"
)

// Dir gives $HESOD_HOME, or else the hesod folder in the user's state folder.
func Dir() (string, error) {
	if dir := os.Getenv("HESOD_HOME"); dir != "" {
		return filepath.Abs(dir)
	}
	state := stateFolder(runtime.GOOS)
	if !filepath.IsAbs(state) {
		return "", fault.New("no_home", "cannot find this user's home folder: set HESOD_HOME to a folder for hesod's state")
	}
	return filepath.Join(state, "hesod"), nil
}

// IdentityKey gives the path of the signing key: the one that the user chose,
// or the default if that is empty.
func IdentityKey(chosen string) (string, error) { return file(chosen, "identity.key") }

// KnownSigners gives the path of the pin store: the one that the user chose,
// or the default if that is empty.
func KnownSigners(chosen string) (string, error) { return file(chosen, "known_signers.json") }

func file(chosen, name string) (string, error) {
	if chosen != "" {
		return chosen, nil
	}
	dir, err := Dir()
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, name), nil
}

// stateFolder is a relative path when the environment names no home.
func stateFolder(system string) string {
	// The XDG specification says to ignore a relative path.
	if state := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(state) {
		return state
	}
	switch system {
	case "windows":
		return os.Getenv("LocalAppData")
	case "darwin":
		return filepath.Join(os.Getenv("HOME"), "Library", "Application Support")
	}
	return filepath.Join(os.Getenv("HOME"), ".local", "state")
}
