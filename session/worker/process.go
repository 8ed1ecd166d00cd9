package worker

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"time"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/limits"
)

// stuckAfter is how long a worker may leave a message unread before it counts as dead.
const stuckAfter = 20 * time.Second

// process is one worker. Its pool's lock guards runners, memory and retired.
type process struct {
	cmd   *exec.Cmd
	input *os.File
	out   sender
	words lastWords

	runners map[int]*Runner
	memory  int64
	// retired says that it takes no more runners, and ends when it has none.
	retired bool

	// gone is closed once it has ended; cause then says why, or is nil if it was killed from outside.
	gone  chan struct{}
	cause *fault.Error
	// shared says that it had several runners then, any of which may be to blame.
	shared bool
}

// lastWords keeps the start of what a dying worker prints, which names the reason.
type lastWords struct{ text []byte }

func (w *lastWords) Write(p []byte) (int, error) {
	w.text = append(w.text, p[:min(len(p), 1024-len(w.text))]...)
	return len(p), nil
}

func (pool *Pool) spawn() (*process, error) {
	program, err := ownProgram()
	if err != nil {
		return nil, err
	}
	p := &process{runners: map[int]*Runner{}, gone: make(chan struct{})}
	p.cmd = &exec.Cmd{Path: program, Args: []string{os.Args[0], argument + strconv.FormatInt(pool.memoryLimit, 10)}, Env: []string{}, Stderr: &p.words}
	for _, name := range []string{"GOMAXPROCS", "GOGC", "GORACE", "GOCOVERDIR"} {
		if value, set := os.LookupEnv(name); set {
			p.cmd.Env = append(p.cmd.Env, name+"="+value)
		}
	}
	bindToDaemon(p.cmd)
	theirInput, input, inputErr := os.Pipe()
	output, theirOutput, outputErr := os.Pipe()
	if err = errors.Join(inputErr, outputErr); err == nil {
		p.cmd.Stdin, p.cmd.Stdout, p.input, p.out.to = theirInput, theirOutput, input, input
		widen(input)
		widen(output)
		err = p.cmd.Start()
	}
	closeAll(theirInput, theirOutput)
	if err != nil {
		closeAll(input, output)
		return nil, err
	}
	go pool.supervise(p, output)
	return p, nil
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close() // a pipe has nothing to flush, and a nil file is fine
	}
}

// send kills a worker that cannot be written to, which whoever waits on it then sees.
func (p *process) send(m *message) {
	_ = p.input.SetWriteDeadline(time.Now().Add(stuckAfter)) // not every system has them
	if p.out.send(m) != nil {
		p.kill()
	}
}

func (p *process) kill() { _ = p.cmd.Process.Kill() } // it may have ended already

// diagnose says why a worker that has ended did so.
func (p *process) diagnose(memoryLimit int64) *fault.Error {
	switch code := p.cmd.ProcessState.ExitCode(); {
	case code == exitOverLimit, bytes.Contains(p.words.text, []byte("out of memory")), bytes.Contains(p.words.text, []byte("cannot allocate")):
		return limits.Memory.Exceeded(memoryLimit, "the page used too much memory").With("limit_bytes", memoryLimit)
	case bytes.Contains(p.words.text, []byte("stack exceeds")):
		return fault.New("page_crashed", "the page crashed: it recursed without end")
	case code > 1:
		return fault.New("page_crashed", "the page crashed its worker (exit status %d)", code)
	}
	return nil
}
