package main

import (
	"os"
	"slices"
	"strings"

	"github.com/hesod/hesod/internal/cli"
	"github.com/hesod/hesod/rpc"
	"github.com/hesod/hesod/session"
)

// newApp joins the verbs to the command line.
func newApp() *cli.App {
	sessions := newManager(false)
	return &cli.App{Verbs: append(rpc.Verbs(sessions), serveVerb()), OnPage: rpc.OneShot(sessions)}
}

func newManager(noPrivateNetworks bool) *session.Manager {
	blocked := slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(strings.TrimSpace(os.Getenv("HESO_BLOCK_PRIVATE_NETWORKS"))))
	return session.NewManager(session.Config{NoPrivateNetworks: noPrivateNetworks || blocked})
}
