//go:build linux

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"

	"github.com/hesod/hesod/internal/rawjson"
)

type object = map[string]any

const readSize = 64 << 10

// A client speaks JSON-RPC in lines. It decodes no result, so that the time is hesod's.
type client struct {
	cmd      *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
	lastID   int
	// result is that of the last reply.
	result []byte
}

func overPipes(cmd *exec.Cmd) *client {
	c := &client{cmd: cmd, requests: must(cmd.StdinPipe()), replies: bufio.NewReaderSize(must(cmd.StdoutPipe()), readSize)}
	check(cmd.Start())
	return c
}

func (c *client) close() {
	// A daemon that was killed has been reported as such.
	_, _ = c.requests.Close(), c.cmd.Wait()
}

func (c *client) send(method string, params object) error {
	c.lastID++
	return json.NewEncoder(c.requests).Encode(object{"jsonrpc": "2.0", "id": c.lastID, "method": method, "params": params})
}

func (c *client) notify(method string) error {
	return json.NewEncoder(c.requests).Encode(object{"jsonrpc": "2.0", "method": method})
}

// receive passes over notifications, and checks that the next result holds the text want.
func (c *client) receive(want string) error {
	for {
		line, err := c.replies.ReadBytes('\n')
		if err != nil {
			return err
		}
		if rawjson.Get(line, "id") == nil {
			continue
		}
		result := rawjson.Get(line, "result")
		c.result = result
		if result == nil || !bytes.Contains(result, []byte(want)) {
			return fmt.Errorf("no %s in %.300s", want, line)
		}
		if bytes.HasSuffix(result, []byte(`"isError":true}`)) || bytes.HasPrefix(result, []byte(`{"ok":false`)) {
			return fmt.Errorf("the call failed: %.300s", line)
		}
		return nil
	}
}

// await reads up to the next notification of this method about a run, and gives its params.
func (c *client) await(method, runID string) ([]byte, error) {
	for {
		line, err := c.replies.ReadBytes('\n')
		if err != nil {
			return nil, err
		}
		if rawjson.GetText(line, "method") == method && bytes.Contains(line, []byte(runID)) {
			return rawjson.Get(line, "params"), nil
		}
	}
}

func (c *client) call(method string, params object, want string) error {
	if err := c.send(method, params); err != nil {
		return err
	}
	return c.receive(want)
}
