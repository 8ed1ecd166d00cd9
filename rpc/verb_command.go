package rpc

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/hesod/hesod/internal/cli"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/verb"
	"github.com/hesod/hesod/session"
)

type commandParams struct {
	cli.Invocation
	Cwd string `json:"cwd,omitempty" help:"Where relative paths start (default: the daemon's working directory)."`
}

// verdicts are the commands whose exit code 1 is an answer: the page drifted, the plats differ, no page was ok.
var verdicts = []string{"refresh", "info", "batch"}

// commandLine is the command line of these verbs.
func commandLine(sessions *session.Manager, verbs verb.Table) *cli.App {
	return &cli.App{Verbs: verbs, OnPage: OneShot(sessions), Offline: Offline}
}

// commandVerb gives libraries the command line's behaviour without a process for each call.
func commandVerb(sessions *session.Manager, verbs verb.Table) *verb.Verb {
	app := commandLine(sessions, verbs)
	return verb.Define(verb.Spec{
		Name:          "command",
		Summary:       "Do what a command does, in a session of its own, and give its result as JSON. If it would not exit 0, the error has its exit_code, stdout and stderr.",
		Topic:         verb.Serving,
		Notifications: verbs.Find("batch").Notifications,
	}, func(ctx context.Context, p *commandParams) (json.RawMessage, error) {
		ended := app.Invoke(verb.WithDirectory(session.Unconnected(ctx), p.Cwd), p.Invocation)
		if ended.Err == nil && (ended.ExitCode == 0 || slices.Contains(verdicts, p.Name)) {
			return ended.Result, nil
		}
		return nil, failureOf(p.Name, ended).With("exit_code", ended.ExitCode).With("stdout", ended.Stdout).With("stderr", ended.Stderr)
	})
}

// failureOf gives a command's error, or makes one of a result that is not ok.
func failureOf(name string, ended cli.Outcome) *fault.Error {
	if ended.Err != nil {
		return fault.From(ended.Err)
	}
	var code, message string
	switch own := rawjson.Get(ended.Result, "error"); {
	case rawjson.KindOf(own) == rawjson.Object:
		var envelope struct{ Code, Message string }
		_ = json.Unmarshal(own, &envelope) // what is missing gets its default
		code, message = envelope.Code, envelope.Message
	case string(own) == `"`+fault.Timeout+`"`:
		code, message = fault.Timeout, "`"+name+"` timed out"
	default:
		notes := strings.TrimSpace(ended.Stderr)
		message = notes[strings.LastIndexByte(notes, '\n')+1:]
	}
	return fault.New(cmp.Or(code, "not_ok"), "%s", cmp.Or(message, "`"+name+"` failed"))
}
