package proctree

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"

	"github.com/hesod/hesod/adapters/internal/environ"
)

// LookPath finds a program as a child with this environment and directory would,
// except that it skips relative entries of PATH: a checkout must not supply the agent that works on it.
func LookPath(name string, env []string, dir string) (string, error) {
	if filepath.Base(name) != name {
		if !filepath.IsAbs(name) {
			name = filepath.Join(dir, name)
		}
		path, err := exec.LookPath(name)
		if err != nil {
			return "", fmt.Errorf("cannot run %s: %w", name, errors.Unwrap(err))
		}
		return path, nil
	}
	for _, folder := range filepath.SplitList(environ.Get(env, "PATH")) {
		if !filepath.IsAbs(folder) {
			continue
		}
		if path, err := exec.LookPath(filepath.Join(folder, name)); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("there is no `%s` on PATH", name)
}
