package main

import (
	"go.uber.org/zap"

	"github.com/hesod/hesod/internal/cli"
	"github.com/hesod/hesod/rpc"
)

// newApp joins the verbs to both doors.
func newApp() *cli.App {
	return &cli.App{Verbs: append(rpc.Verbs(), serveVerb(newServer))}
}

func newServer(log *zap.Logger) (server *rpc.Server, shutDown func()) {
	return &rpc.Server{Verbs: rpc.Verbs(), Log: log}, func() {}
}
