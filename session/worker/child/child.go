// Package child starts the running program again, as a worker.
//
// It imports next to nothing, so that it is ready before most of the program's
// packages are initialized, and [StartAhead] can have a worker load meanwhile.
package child

import (
	"errors"
	"os"
	"sync/atomic"
)

const (
	// Argument is a worker's only one.
	Argument = "--page-worker"
	// PipeSize lets a whole page cross a pipe in one write.
	PipeSize = 1 << 20
)

// Child is a worker, and the other ends of its standard streams.
type Child struct {
	*os.Process
	Input, Output, Errors *os.File
}

// ahead gives the worker that no Start has yet taken, or nil if it failed.
var ahead atomic.Pointer[chan *Child]

// StartAhead starts a worker for the next [Start]. If there is none, it ends with this process.
func StartAhead() {
	started := make(chan *Child, 1)
	ahead.Store(&started)
	go func() {
		c, _ := start() // Start will meet the error again
		started <- c
	}()
}

// Start gives a new worker.
func Start() (*Child, error) {
	if started := ahead.Swap(nil); started != nil {
		if c := <-*started; c != nil {
			return c, nil
		}
	}
	return start()
}

func start() (*Child, error) {
	theirInput, input, inputErr := os.Pipe()
	output, theirOutput, outputErr := unpolledPipe()
	errorOutput, theirErrors, errorsErr := os.Pipe()
	defer closeAll(theirInput, theirOutput, theirErrors)
	c := &Child{Input: input, Output: output, Errors: errorOutput}
	err := errors.Join(inputErr, outputErr, errorsErr)
	if err == nil {
		widen(input)
		widen(output)
		c.Process, err = startAgain([]string{os.Args[0], Argument}, theirInput, theirOutput, theirErrors)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// environment holds only the Go runtime's own settings.
func environment() []string {
	kept := []string{}
	for _, name := range []string{"GOMAXPROCS", "GOGC", "GORACE", "GOCOVERDIR"} {
		if value, set := os.LookupEnv(name); set {
			kept = append(kept, name+"="+value)
		}
	}
	return kept
}

// Close closes the pipes.
func (c *Child) Close() { closeAll(c.Input, c.Output, c.Errors) }

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close() // a pipe has nothing to flush, and a nil file is fine
	}
}
