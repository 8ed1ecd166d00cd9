// Package environ reads and edits the environment of a program that is yet to be started.
//
// An environment is a list of NAME=VALUE entries, in which the last for a name
// counts. Names are compared as the system does: in any case, on Windows.
package environ

import (
	"runtime"
	"slices"
	"strings"
)

// Lookup gives a variable's value, and whether it is set.
func Lookup(env []string, name string) (value string, set bool) {
	for _, entry := range slices.Backward(env) {
		if sets(entry, name) {
			_, value, _ = strings.Cut(entry, "=")
			return value, true
		}
	}
	return "", false
}

// Get gives a variable's value, or "".
func Get(env []string, name string) string {
	value, _ := Lookup(env, name)
	return value
}

// Without gives a copy of env that lacks these variables.
func Without(env []string, names ...string) []string {
	return slices.DeleteFunc(slices.Clone(env), func(entry string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return sets(entry, name) })
	})
}

// With gives a copy of env in which a variable has this value, and comes last.
func With(env []string, name, value string) []string {
	return append(Without(env, name), name+"="+value)
}

func sets(entry, name string) bool {
	key, _, _ := strings.Cut(entry, "=")
	return key == name || runtime.GOOS == "windows" && strings.EqualFold(key, name)
}
