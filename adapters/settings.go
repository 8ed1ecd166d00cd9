package adapters

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"os/user"
	"path/filepath"
	"slices"

	"github.com/tailscale/hujson"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/userfile"
)

// Most engines add a flag's permissions to those in the user's settings, and
// have no flag that takes them away. They are given a narrowed copy instead,
// which keeps the user's sign-in, model and provider.

// InvalidSettings is the code for an engine's own settings that cannot be read.
const InvalidSettings = "invalid_engine_settings"

// folder gives the folder that a variable names, or else the one at this path in the user's home.
func (l *launcher) folder(variable string, inHome ...string) string {
	if path := l.getenv(variable); filepath.IsAbs(path) {
		return path
	} else if path != "" {
		return filepath.Join(l.Dir, path)
	}
	home := cmp.Or(l.getenv("HOME"), l.getenv("USERPROFILE"))
	if home == "" {
		home = l.Scratch
		if account, err := user.Current(); err == nil {
			home = account.HomeDir
		}
	}
	return filepath.Join(home, filepath.Join(inHome...))
}

// projectFolders gives the working directory and all above it, with links followed and not.
func (l *launcher) projectFolders() (folders []string) {
	resolved, _ := filepath.EvalSymlinks(l.Dir)
	for _, dir := range []string{l.Dir, resolved} {
		for ; dir != "" && !slices.Contains(folders, dir); dir = filepath.Dir(dir) {
			folders = append(folders, dir)
		}
	}
	return folders
}

// readSettings decodes a file of the engine's, which may be missing or empty.
func (l *launcher) readSettings(path string, decode func([]byte, any) error) (object, error) {
	var settings object
	if exists(path) {
		text, err := userfile.ReadText("settings", path)
		if text = bytes.TrimSpace(text); err == nil && len(text) > 0 {
			err = decode(text, &settings)
		}
		if err != nil {
			return nil, fault.New(InvalidSettings, "cannot read %s's settings in %s: %v", l.engine, path, err)
		}
	}
	if settings == nil {
		settings = object{}
	}
	return settings, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// decodeJSONC reads JSON that may have comments and trailing commas.
func decodeJSONC(text []byte, into any) error {
	standard, err := hujson.Standardize(append(slices.Clip(text), '\n'))
	if err != nil {
		return err
	}
	return json.Unmarshal(standard, into)
}

// section gives the object at a path in settings, and makes it if it is not there.
func section(settings object, path ...string) object {
	for _, key := range path {
		inner, ok := settings[key].(object)
		if !ok {
			inner = object{}
			settings[key] = inner
		}
		settings = inner
	}
	return settings
}

func remove(settings object, keys ...string) {
	for _, key := range keys {
		delete(settings, key)
	}
}

// mirror makes a folder in the scratch folder that links to each entry of the
// user's own, but for those left out. Sessions are kept in the lasting folders,
// which are made first so that what the run saves there outlives it.
func (l *launcher) mirror(name, original string, lasting, leftOut []string) error {
	for _, folder := range lasting {
		if err := os.MkdirAll(filepath.Join(original, folder), 0o700); err != nil {
			return err
		}
	}
	entries, err := os.ReadDir(original)
	err = errors.Join(err, os.MkdirAll(filepath.Join(l.Scratch, name), 0o700))
	for _, entry := range entries {
		if err == nil && !slices.Contains(leftOut, entry.Name()) {
			err = os.Symlink(filepath.Join(original, entry.Name()), filepath.Join(l.Scratch, name, entry.Name()))
		}
	}
	return err
}
