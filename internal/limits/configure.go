package limits

import (
	"slices"
	"strings"

	"github.com/hesod/hesod/internal/fault"
)

const (
	flag           = "--limit"
	variablePrefix = "HESOD_LIMIT_"
)

// Configure reads the limits in an environment and then on a command line,
// which wins. It gives back the arguments that are left for the command.
func Configure(environ, args []string) (s Set, rest []string, err error) {
	s = Set{}
	for _, entry := range environ {
		variable, value, _ := strings.Cut(entry, "=")
		if name, ours := strings.CutPrefix(variable, variablePrefix); ours && value != "" {
			if err := s.assign(variable, strings.ToLower(name), value); err != nil {
				return nil, nil, err
			}
		}
	}
	for len(args) > 0 && args[0] != "--" {
		word, setting, inline := strings.Cut(args[0], "=")
		taken := 1
		if word == flag && !inline && len(args) > 1 {
			setting, taken = args[1], 2
		}
		// A bare number is a command's own --limit, such as how many results to give.
		if _, isNumber := count.parse(setting); word != flag || isNumber {
			rest, args = append(rest, args[0]), args[1:]
			continue
		}
		name, value, found := strings.Cut(setting, "=")
		if !found {
			return nil, nil, fault.Input(fault.InvalidArgument, "%s: want NAME=VALUE, such as memory=2GiB", flag)
		}
		if err := s.assign(flag, name, value); err != nil {
			return nil, nil, err
		}
		args = args[taken:]
	}
	return s, append(rest, args...), nil
}

func (s Set) assign(source, name, text string) error {
	var names []string
	for _, l := range All {
		names = append(names, l.Name)
	}
	i := slices.Index(names, name)
	if i < 0 {
		return fault.Input(fault.InvalidArgument, "%s: there is no limit `%s`; the limits are %s", source, name, strings.Join(names, ", "))
	}
	l := All[i]
	value, ok := l.Unit.parse(text)
	if !ok || !l.allows(value) {
		return fault.Input(fault.InvalidArgument, "%s: `%s` takes a whole number from %s to %s, such as %s, not %q",
			source, name, l.Unit.format(l.Least), l.Unit.format(l.Most), l.Unit.format(l.Default), text)
	}
	s[name] = value
	return nil
}
