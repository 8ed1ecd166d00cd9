//go:build linux

package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// rounds is how often each call is made through each door.
const rounds = 5

// noTool streams its result, which an MCP tool cannot.
const noTool = "batch"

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

// compareDoors prints the median time of the same calls through every door.
func (s settings) compareDoors() (ok bool) {
	ok, heading := true, "\n## doors\n\n| Page | Verb |"
	for _, d := range s.doors() {
		heading += " " + d.name + ", ms |"
	}
	heading += "\n| --- | --- |" + strings.Repeat(" ---: |", len(s.doors())) + "\n"
	for _, kilobytes := range []int{10, 1000} {
		name := fmt.Sprint(kilobytes, " kB")
		if !s.filter.MatchString("doors/" + name) {
			continue
		}
		var lines []string
		for _, d := range s.doors() {
			verbs, cells, passed := s.timeDoor(d, kilobytes)
			for i, verb := range verbs {
				if i == len(lines) {
					lines = append(lines, fmt.Sprintf("| %s | %s |", name, verb))
				}
				lines[i] += " " + cells[i] + " |"
			}
			ok = ok && passed
		}
		fmt.Println(heading + strings.Join(lines, "\n"))
		heading = ""
	}
	return ok
}

func (s settings) timeDoor(d door, kilobytes int) (verbs, cells []string, ok bool) {
	var calls []doorCall
	var times []float64
	readings := s.try(benchmark{play: func(t *trial, _ int) {
		calls = doorCalls(t, kilobytes)
		t.measure(d.name, func() (err error) {
			times, err = d.time(t, slices.Repeat(calls, rounds))
			return err
		})
	}}, 0)
	for i, call := range calls {
		verbs, cells = append(verbs, call.Verb), append(cells, readings[0].note())
		if succeeded(readings) {
			var own []float64
			for round := range rounds {
				own = append(own, times[round*len(calls)+i])
			}
			slices.Sort(own)
			cells[i] = strings.Replace(fmt.Sprintf("%.2f", own[rounds/2]), "NaN", "–", 1)
		}
	}
	return verbs, cells, succeeded(readings)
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
		return t.command("out", append([]string{call.Verb}, call.args...)...)
	})
}

func (t *trial) timeMethods(calls []doorCall) ([]float64, error) {
	return timeEach(calls, func(call doorCall) error { return t.daemon.call(call.Verb, call.Params, call.want) })
}

func throughStdio(t *trial, calls []doorCall) ([]float64, error) {
	if err := t.startDaemon(); err != nil {
		return nil, err
	}
	return t.timeMethods(calls)
}

func throughSocket(t *trial, calls []doorCall) ([]float64, error) {
	cmd := t.program(t.hesod, "serve", "--socket", "socket")
	check(cmd.Start())
	for deadline := time.Now().Add(t.patience); ; time.Sleep(samplePeriod) {
		conn, err := net.Dial("unix", t.path("socket"))
		if err == nil {
			t.daemon = &client{cmd: cmd, requests: conn, replies: bufio.NewReaderSize(conn, readSize)}
			return t.timeMethods(calls)
		} else if time.Now().After(deadline) {
			return nil, err
		}
	}
}

func throughMCP(t *trial, calls []doorCall) ([]float64, error) {
	args := []string{"mcp", "--allow-paths"}
	for _, call := range calls[:len(calls)/rounds] {
		if call.Verb != noTool {
			args = append(args, "--tool", call.Verb)
		}
	}
	t.daemon = overPipes(t.program(t.hesod, args...))
	hello := object{"protocolVersion": "2025-06-18", "capabilities": object{}, "clientInfo": object{"name": "scale", "version": "1"}}
	if err := cmp.Or(t.daemon.call("initialize", hello, "tools"), t.daemon.notify("notifications/initialized")); err != nil {
		return nil, err
	}
	return timeEach(calls, func(call doorCall) error {
		if call.Verb == noTool {
			return errNoSuchCall
		}
		return t.daemon.call("tools/call", object{"name": call.Verb, "arguments": call.Params}, "content") // a long answer is cut short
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
