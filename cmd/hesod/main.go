// Hesod is a browser for agents that signs replayable records. It runs one verb
// from the command line, or many as a JSON-RPC daemon; `hesod help` lists them.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	_ "github.com/hesod/hesod/cmd/hesod/internal/headstart" // starts a worker early
	"github.com/hesod/hesod/internal/cli"
	"github.com/hesod/hesod/internal/heap"
	"github.com/hesod/hesod/internal/limits"
	"github.com/hesod/hesod/internal/pipe"
	"github.com/hesod/hesod/internal/verb"
)

// headroom is enough garbage that a command which reads one page never has to collect it.
const headroom = 2 << 20

func main() {
	heap.Allow(heap.Garbage{Share: 100, Headroom: headroom})
	pipe.SlackenTimers()
	// With SIGPIPE caught, a closed pipe is a write error and not sudden death.
	// Ignoring it instead would pass on to child processes.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A later signal ends the process at once. One that comes straight after the
	// first does not: timeout(1) signals both the process and its group.
	context.AfterFunc(ctx, func() { time.AfterFunc(250*time.Millisecond, stop) })
	out := verb.Output{Stdout: os.Stdout, Stderr: os.Stderr}
	set, args, err := limits.Configure(os.Environ(), os.Args[1:])
	if err != nil {
		os.Exit(cli.Print(out, nil, err))
	}
	os.Exit(newApp(set).Run(limits.With(ctx, set), args, os.Stdin, out))
}
