// Package profile reads heru's launch profiles: named ways to start an engine
// with another command, another environment, or commands that must run first.
//
//	[profiles.work]
//	engine = "codex"
//	unset_env = ["OPENAI_API_KEY"]
//	env = { CODEX_HOME = "~/.codex-work" }
//
// A file that heru accepts means the same here.
package profile

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/hesod/hesod/adapters/internal/environ"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/userfile"
	"github.com/hesod/hesod/internal/vault"
)

// Profile is one way to launch an engine.
type Profile struct {
	Name, Engine string
	// Command, if set, takes the place of the engine's program.
	Command []string
	// Unset are variables to remove, and Env those to set afterwards.
	Unset []string
	Env   map[string]string
	// Preflight are commands that must succeed, in order, before the engine starts.
	Preflight [][]string
	// Warnings name the keys that mean nothing, which heru passes over.
	Warnings []string
}

// Find reads the file that env names, or else the user's, and gives one of its profiles.
// Variables are expanded from env, but never hesod's secrets.
func Find(name string, env []string) (*Profile, error) {
	vars := variables(vault.Conceal(env))
	path := vars.expand(cmp.Or(environ.Get(vars, "HERU_PROFILES_FILE"), "~/.config/heru/profiles.toml"))
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, fault.Input("unknown_profile", "there is no profile `%s`: %s does not exist", name, path)
	}
	text, err := userfile.ReadText("profile", path)
	if err != nil {
		return nil, err
	}
	profiles, err := (&file{path: path, text: text, variables: vars}).parse()
	if err != nil {
		return nil, err
	}
	if profiles[name] == nil {
		return nil, fault.Input("unknown_profile", "there is no profile `%s` in %s, which has %s",
			name, path, cmp.Or(strings.Join(slices.Sorted(maps.Keys(profiles)), ", "), "none"))
	}
	return profiles[name], nil
}

// Apply gives env as the profile changes it.
func (p *Profile) Apply(env []string) []string {
	env = environ.Without(env, p.Unset...)
	for _, name := range slices.Sorted(maps.Keys(p.Env)) {
		env = environ.With(env, name, p.Env[name])
	}
	return env
}
