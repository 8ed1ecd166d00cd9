//go:build linux

package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hesod/hesod/internal/rawjson"
)

var errNoSuchCall = errors.New("this door has no such call")

// A door makes the calls in order, and gives the milliseconds that each took.
type door struct {
	name string
	time func(t *trial, calls []doorCall) ([]float64, error)
}

func (s settings) doors() []door {
	return []door{
		{"CLI", throughCommands}, {"stdio", throughStdio}, {"Socket", throughSocket}, {"MCP", throughMCP},
		{"Python", s.throughClient("doors.py", "python", "python3", "-c", "import sys; print(sys.executable)")},
		{"Node", s.throughClient("doors.mjs", "node", "node", "-p", "process.execPath")},
	}
}

func timeEach(calls []doorCall, do func(doorCall) error) (times []float64, err error) {
	for _, call := range calls {
		began := time.Now()
		switch err := do(call); {
		case errors.Is(err, errNoSuchCall):
			times = append(times, math.NaN())
		case err != nil:
			return nil, fmt.Errorf("%s: %w", call.Verb, err)
		default:
			times = append(times, time.Since(began).Seconds()*1000)
		}
	}
	return times, nil
}

func throughCommands(t *trial, calls []doorCall) ([]float64, error) {
	return timeEach(calls, func(call doorCall) error {
		if call.command == nil {
			return errNoSuchCall
		}
		return t.command("out", call.command...)
	})
}

// A caller makes calls as methods, and remembers the run that they are about.
type caller struct {
	*client
	runID string
}

func (c *caller) params(call doorCall) object {
	params := maps.Clone(call.Params)
	if call.namesRun() {
		params["run_id"] = c.runID
	}
	return params
}

func (c *caller) do(call doorCall) error {
	if err := c.call(call.Verb, c.params(call), call.want); err != nil || call.Until == "" {
		return err
	}
	c.runID = rawjson.GetText(c.result, "run_id")
	last, err := c.await(call.Until, c.runID)
	if err == nil && call.Until == untilExit && rawjson.GetText(last, "status") != "completed" {
		return fmt.Errorf("the run failed: %.300s", last)
	}
	return err
}

func throughStdio(t *trial, calls []doorCall) ([]float64, error) {
	if err := cmp.Or(t.startDaemon(), checkComplete(t.daemon, calls)); err != nil {
		return nil, err
	}
	return timeEach(calls, (&caller{client: t.daemon}).do)
}

// checkComplete fails if the daemon has a method that no call times.
func checkComplete(daemon *client, calls []doorCall) error {
	if err := daemon.call("rpc.discover", nil, "methods"); err != nil {
		return err
	}
	var document struct{ Methods []struct{ Name string } }
	check(json.Unmarshal(daemon.result, &document))
	for _, method := range document.Methods {
		if !slices.ContainsFunc(calls, func(call doorCall) bool { return call.Verb == method.Name }) {
			return fmt.Errorf("no call times %s", method.Name)
		}
	}
	return nil
}

func (t *trial) startSocketDaemon() error {
	cmd := t.program(t.hesod, "serve", "--socket", "socket")
	check(cmd.Start())
	for deadline := time.Now().Add(t.patience); ; time.Sleep(samplePeriod) {
		conn, err := net.Dial("unix", t.path("socket"))
		if err == nil {
			t.daemon = &client{cmd: cmd, requests: conn, replies: bufio.NewReaderSize(conn, readSize)}
			return nil
		} else if time.Now().After(deadline) {
			return err
		}
	}
}

func throughSocket(t *trial, calls []doorCall) ([]float64, error) {
	if err := t.startSocketDaemon(); err != nil {
		return nil, err
	}
	return timeEach(calls, (&caller{client: t.daemon}).do)
}

// startMCP offers as tools all the calls that can be.
func (t *trial) startMCP(calls []doorCall, flags ...string) (*client, error) {
	args := append([]string{"mcp", "--allow-paths"}, flags...)
	for _, call := range calls[:len(calls)/rounds] {
		if call.isTool() {
			args = append(args, "--tool", call.Verb)
		}
	}
	server := overPipes(t.program(t.hesod, args...))
	hello := object{"protocolVersion": "2025-06-18", "capabilities": object{}, "clientInfo": object{"name": "scale", "version": "1"}}
	return server, cmp.Or(server.call("initialize", hello, "tools"), server.notify("notifications/initialized"))
}

// throughMCP needs a second server for the verbs that name a run: no tool starts one, so it is attached to a daemon that does.
func throughMCP(t *trial, calls []doorCall) ([]float64, error) {
	if err := t.startSocketDaemon(); err != nil {
		return nil, err
	}
	own, ownErr := t.startMCP(calls)
	defer own.close()
	attached, attachedErr := t.startMCP(calls, "--socket", "socket")
	defer attached.close()
	if err := cmp.Or(ownErr, attachedErr); err != nil {
		return nil, err
	}
	starter := &caller{client: t.daemon}
	return timeEach(calls, func(call doorCall) error {
		server := own
		switch {
		case call.Until != "":
			return cmp.Or(starter.do(call), errNoSuchCall)
		case !call.isTool():
			return errNoSuchCall
		case call.namesRun():
			server = attached
		}
		return server.call("tools/call", object{"name": call.Verb, "arguments": starter.params(call)}, "content") // a long answer is cut short
	})
}

// throughClient has a script time the calls with the client in a folder of clients/. The
// command locate prints the interpreter's path, since the one on PATH may be a launcher that needs the user's settings.
func (s settings) throughClient(script, folder string, locate ...string) func(*trial, []doorCall) ([]float64, error) {
	return func(t *trial, calls []doorCall) (times []float64, err error) {
		program, err := exec.Command(locate[0], locate[1:]...).Output()
		if err != nil {
			return nil, err
		}
		cmd := t.program(strings.TrimSpace(string(program)), filepath.Join(s.root, "bench", "scale", script), filepath.Join(s.root, "clients", folder), string(must(json.Marshal(calls))))
		cmd.Env, cmd.Stderr = append(cmd.Env, "HESOD="+s.hesod, "PYTHONDONTWRITEBYTECODE=1"), os.Stderr
		output, err := cmd.Output()
		err = cmp.Or(err, json.Unmarshal(output, &times))
		return times, err
	}
}
