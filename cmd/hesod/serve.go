package main

import (
	"context"
	"io"
	"os"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"github.com/hesod/hesod/adapters/supervisor"
	"github.com/hesod/hesod/internal/limits"
	"github.com/hesod/hesod/internal/verb"
	"github.com/hesod/hesod/rpc"
	"github.com/hesod/hesod/session"
)

type serveParams struct {
	Socket            *string        `json:"socket" help:"Listen on a unix socket at this path, for many clients, in place of standard input and output."`
	Framing           rpc.Framing    `json:"framing" choices:"lines|lsp" help:"lines (default) or lsp. On a socket each client's first bytes decide."`
	NoPrivateNetworks bool           `json:"no_private_networks" help:"Refuse loopback and private addresses to every session."`
	LogLevel          *zapcore.Level `json:"log_level" choices:"debug|info|warn|error" help:"What goes to standard error: debug, info, warn (default) or error."`
}

// serveVerb is a command and no method.
func serveVerb() *verb.Verb {
	return verb.Define(verb.Spec{
		Name:    "serve",
		Summary: "Answer JSON-RPC 2.0 calls until the input ends or a signal comes.",
		Topic:   verb.Serving,
		Examples: []string{
			`echo '{"jsonrpc": "2.0", "id": 1, "method": "ping"}' | hesod serve`,
			"hesod serve --socket hesod.sock  # until it is interrupted",
		},
		Command: &verb.Command{Print: printFailure},
	}, func(ctx context.Context, params *serveParams) (any, error) {
		config := newConfig(limits.From(ctx))
		config.Log, config.NoPrivateNetworks = newLogger(verb.Notes(ctx), params.LogLevel), config.NoPrivateNetworks || params.NoPrivateNetworks
		sessions := session.NewManager(config)
		defer sessions.Stop()
		go sessions.Warm()
		agents := supervisor.New(supervisor.Config{Limits: config.Limits})
		defer agents.Close()
		ctx = endingAfter(ctx, agents.Close) // so that clients hear how their runs ended
		server := rpc.NewServer(sessions, agents, config.Log)
		// The command line's streams are not the clients'.
		ctx = verb.WithNotes(verb.WithStdin(ctx, nil), io.Discard)
		if params.Socket != nil {
			return nil, server.ServeSocket(ctx, *params.Socket)
		}
		return nil, server.ServeStream(ctx, os.Stdin, os.Stdout, params.Framing)
	})
}

// endingAfter gives a context that ends once ctx has, and first has then run.
func endingAfter(ctx context.Context, first func()) context.Context {
	later, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	context.AfterFunc(ctx, func() {
		first()
		cancel(context.Cause(ctx))
	})
	return later
}

func newLogger(stderr io.Writer, level *zapcore.Level) *zap.Logger {
	if level == nil {
		level = new(zap.WarnLevel)
	}
	format := zap.NewProductionEncoderConfig()
	format.EncodeTime = zapcore.ISO8601TimeEncoder
	return zap.New(zapcore.NewCore(zapcore.NewJSONEncoder(format), zapcore.Lock(zapcore.AddSync(stderr)), *level))
}
