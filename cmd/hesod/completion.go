package main

import (
	"context"
	"embed"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/verb"
)

// completions has a script for each shell. All of them ask hesod what to offer.
//
//go:embed completions
var completions embed.FS

type completionParams struct {
	Shell string `json:"shell" cli:"arg" required:"" choices:"bash|zsh|fish|powershell" help:"bash, zsh, fish or powershell."`
}

func completionVerb() *verb.Verb {
	return verb.Define(verb.Spec{
		Name:    "completion",
		Summary: "Print the script with which a shell completes verbs and flags.",
		Topic:   verb.Setup,
		Examples: []string{
			`eval "$(hesod completion bash)"  # in ~/.bashrc; likewise for zsh, after compinit`,
			"mkdir -p ~/.config/fish/completions && hesod completion fish > ~/.config/fish/completions/hesod.fish",
			"hesod completion powershell > hesod.ps1  # to dot-source in $PROFILE",
		},
		Command: &verb.Command{Print: printDocument},
	}, func(_ context.Context, p *completionParams) (string, error) {
		script, err := completions.ReadFile("completions/" + p.Shell)
		if err != nil {
			return "", fault.Input(fault.InvalidArgument, "there is no completion for %q: name bash, zsh, fish or powershell", p.Shell)
		}
		return string(script), nil
	})
}
