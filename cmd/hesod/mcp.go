package main

import (
	"context"
	"io"
	"os"
	"reflect"

	"github.com/hesod/hesod/adapters/supervisor"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/limits"
	"github.com/hesod/hesod/internal/verb"
	"github.com/hesod/hesod/rpc"
	"github.com/hesod/hesod/rpc/mcp"
	"github.com/hesod/hesod/session"
)

type (
	toolOptions    = mcp.Options
	sessionOptions = session.Options
)

type mcpParams struct {
	Socket  string `json:"socket" help:"Use the daemon that listens at this path, in place of a browser of its own."`
	Session string `json:"session" help:"With --socket: the id or name of the daemon's session to act on (default: a new one)."`
	toolOptions
	sessionOptions
}

func (p *mcpParams) check() error {
	ownSession := !reflect.ValueOf(p.sessionOptions).IsZero()
	switch {
	case p.Session != "" && p.Socket == "":
		return fault.Input(fault.MissingArg, "--session needs the daemon's --socket")
	case p.Socket != "" && ownSession:
		return fault.Input(fault.InvalidArgument, "with --socket the session is the daemon's: give its options to session.new, and name it with --session")
	case p.CredentialsFollowCaller():
		return fault.Input(fault.MissingArg, "the credentials would go to any site that the model opens: name theirs with --credential-origin")
	}
	return nil
}

// mcpVerb is, like serve, a command and no method.
func mcpVerb() *verb.Verb {
	return verb.Define(verb.Spec{
		Name:    "mcp",
		Summary: "Serve the browser to a model, as an MCP server on standard input and output.",
		Topic:   verb.Serving,
		Examples: []string{
			"hesod mcp  # as the command in an MCP client's settings",
			"hesod mcp --tool extract --allow-host shop.example",
		},
		Command: &verb.Command{Print: printFailure},
	}, func(ctx context.Context, p *mcpParams) (any, error) {
		if err := p.check(); err != nil {
			return nil, err
		}
		return nil, serveMCP(verb.WithStdin(ctx, nil), p)
	})
}

func serveMCP(ctx context.Context, p *mcpParams) error {
	sessions := session.NewManager(newConfig(limits.From(ctx)))
	defer sessions.Stop()
	door, err := mcp.NewDoor(rpc.Verbs(sessions, supervisor.New(supervisor.Config{})), p.toolOptions)
	if err != nil {
		return err
	}
	// Closing standard input would not end a read of it, and only hold up the exit.
	input := io.NopCloser(os.Stdin)
	if p.Socket != "" {
		daemon, err := mcp.Attach(ctx, p.Socket, p.Session)
		if err != nil {
			return err
		}
		defer daemon.Close() //nolint:errcheck // the process is ending
		return door.Serve(ctx, input, os.Stdout, daemon.Call)
	}
	ctx, disconnect := sessions.Connect(ctx, p.sessionOptions)
	defer disconnect()
	// The session starts now, so that a bad option stops the server and not its first tool call.
	if err := sessions.Check(ctx, ""); err != nil {
		return err
	}
	go sessions.Warm()
	return door.Serve(ctx, input, os.Stdout, mcp.Local)
}
