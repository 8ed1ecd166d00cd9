//go:build linux

package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

const (
	samplePeriod = 5 * time.Millisecond
	// mostMemory ends a measurement before it harms the machine.
	mostMemory = 4 << 30
)

// A trial is one case at one size, with a folder, a site and a daemon of its own.
type trial struct {
	settings
	dir    string
	routes *http.ServeMux
	origin string
	// sites all serve the routes, and env is added to each program's environment.
	sites []*httptest.Server
	env   []string
	// prepare brings a new daemon to where the case needs it, so that it can go on after one was ended.
	prepare  func() error
	daemon   *client
	readings []reading
	// sparsely, if set, takes the place of samplePeriod.
	sparsely time.Duration
}

// trials counts those that have run.
var trials int

func (s settings) try(b benchmark, n int) []reading {
	trials++
	t := &trial{settings: s, dir: must(os.MkdirTemp("", "hesod-scale-")), routes: http.NewServeMux()}
	site := httptest.NewServer(t.routes)
	t.origin, t.sites = site.URL, []*httptest.Server{site}
	b.play(t, n)
	killDescendants()
	t.stopDaemon()
	for _, site := range t.sites {
		site.Close()
	}
	check(os.RemoveAll(t.dir))
	return t.readings
}

// serve gives the URL of a path that now answers with body.
func (t *trial) serve(path, contentType, body string) string {
	t.routes.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		_, _ = io.WriteString(w, body) // the client reports a short body
	})
	return t.origin + path
}

func (t *trial) page(path, html string) string {
	return t.serve(path, "text/html; charset=utf-8", "<!doctype html><title>Scale</title>"+html)
}

func (t *trial) path(name string) string { return filepath.Join(t.dir, name) }

func (t *trial) writeJSON(name string, value any) {
	check(os.WriteFile(t.path(name), must(json.Marshal(value)), 0o600))
}

// measure does some work and notes its cost.
func (t *trial) measure(verb string, work func() error) {
	r, done := reading{verb: verb}, make(chan error)
	var ended error
	cpu, own, began := processorTime(), ownProcessorTime(), time.Now()
	go func() {
		err := work()
		r.wall = time.Since(began)
		done <- err
	}()
	for running := true; running; {
		select {
		case r.err = <-done:
			running = false
		case <-time.After(cmp.Or(t.sparsely, samplePeriod)):
		}
		if r.peak = max(r.peak, memory()); ended == nil && (r.peak > mostMemory || time.Since(began) > t.patience) {
			ended = fmt.Errorf("ended after %v", time.Since(began).Round(time.Second))
			killDescendants()
		}
	}
	if ended != nil {
		t.stopDaemon()
	}
	r.own, r.cpu, r.err = ownProcessorTime()-own, processorTime()-cpu, cmp.Or(ended, r.err)
	t.readings = append(t.readings, r)
}

// sizedBy has the last reading give its speed and memory by the size of a file.
func (t *trial) sizedBy(name string) {
	if info, err := os.Stat(t.path(name)); err == nil && !info.IsDir() {
		t.readings[len(t.readings)-1].bytes = info.Size()
	}
}

// program gives a command that sees nothing of this machine's settings, and no program but those in its folder.
func (t *trial) program(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir = t.dir
	cmd.Env = append([]string{"HOME=" + t.dir, "HESOD_HOME=" + t.path("state"), "PATH=" + t.dir, "TMPDIR=" + t.dir}, t.env...)
	return cmd
}

// command runs hesod with its output in a file.
func (t *trial) command(output string, args ...string) error {
	file := must(os.Create(t.path(output)))
	defer func() { check(file.Close()) }()
	var complaint bytes.Buffer
	cmd := t.program(t.hesod, args...)
	cmd.Stdout, cmd.Stderr = file, &complaint
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%w: %s", err, &complaint)
	}
	return nil
}

// measureCommand measures a command whose input or output is the file named by subject, if any.
func (t *trial) measureCommand(verb, subject, output string, args ...string) {
	t.measure(verb, func() error { return t.command(output, args...) })
	t.sizedBy(subject)
}

func (t *trial) startDaemon() error {
	if t.daemon != nil {
		return nil
	}
	t.daemon = overPipes(t.program(t.hesod, "serve"))
	if t.prepare != nil {
		return t.prepare()
	}
	return t.daemon.call("ping", nil, "pong")
}

func (t *trial) stopDaemon() {
	if t.daemon != nil {
		t.daemon.close()
	}
	t.daemon = nil
	reap()
}

// measureCalls measures work on the daemon, without its start.
func (t *trial) measureCalls(verb string, work func() error) {
	if t.daemon == nil {
		if t.measure(verb, t.startDaemon); !succeeded(t.readings[len(t.readings)-1:]) {
			t.stopDaemon()
			return
		}
		t.readings = t.readings[:len(t.readings)-1]
	}
	t.measure(verb, work)
}

// measureCall measures one call, whose result must hold the text want.
func (t *trial) measureCall(verb, method string, params object, want string) {
	t.measureCalls(verb, func() error { return t.daemon.call(method, params, want) })
}
