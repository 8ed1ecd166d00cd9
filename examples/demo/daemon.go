package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"

	"github.com/sourcegraph/jsonrpc2"
)

type params = map[string]any

// daemon is a JSON-RPC client of a child `hesod serve`.
type daemon struct {
	process *exec.Cmd
	conn    *jsonrpc2.Conn
}

func startDaemon(ctx context.Context, owner user) (*daemon, error) {
	process := owner.command(ctx, "serve")
	stdin, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := process.Start(); err != nil {
		return nil, err
	}
	stream := jsonrpc2.NewPlainObjectStream(struct {
		io.Reader
		io.WriteCloser
	}{stdout, stdin})
	return &daemon{process, jsonrpc2.NewConn(ctx, stream, ignoreNotifications{})}, nil
}

// call decodes the reply into result, which may be nil. One that says ok:false,
// as a wait that timed out does, is an error too.
func (d *daemon) call(ctx context.Context, method string, args params, result any) error {
	var raw json.RawMessage
	if err := d.conn.Call(ctx, method, args, &raw); err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	verdict := struct{ OK bool }{OK: true}
	if json.Unmarshal(raw, &verdict) == nil && !verdict.OK {
		return fmt.Errorf("%s: %s", method, raw)
	}
	return json.Unmarshal(raw, &result)
}

// stop closes the daemon's input, which makes it exit.
func (d *daemon) stop() error {
	return errors.Join(d.conn.Close(), d.process.Wait())
}

type ignoreNotifications struct{}

func (ignoreNotifications) Handle(context.Context, *jsonrpc2.Conn, *jsonrpc2.Request) {}
