package supervisor

import (
	"bytes"
	"io"
	"math"
	"os"
	"time"

	"github.com/hesod/hesod/adapters"
	"github.com/hesod/hesod/internal/limits"
)

// pollInterval is how often output is looked for where the system does not announce it.
const pollInterval = 4 * time.Millisecond

// converter follows an engine's output and stores its events, with one write for all that a read brought.
type converter struct {
	run    *Run
	stream *adapters.Stream
	output lineReader
	// batch holds count events that are not stored yet.
	batch []byte
	count int
	err   error
	// exited is closed when the output will grow no more, and caughtUp when all of it is read.
	exited, caughtUp chan struct{}
}

func newConverter(r *Run, stream *adapters.Stream, output *os.File) *converter {
	c := &converter{run: r, stream: stream, output: lineReader{file: output}, exited: make(chan struct{}), caughtUp: make(chan struct{})}
	go c.follow()
	return c
}

func (c *converter) follow() {
	defer close(c.caughtUp)
	var ticks <-chan time.Time
	written, unwatch := watchWrites(c.output.file)
	if unwatch != nil {
		defer unwatch()
	} else {
		ticks = time.Tick(pollInterval)
	}
	for {
		c.readUpTo(math.MaxInt64)
		select {
		case <-written:
		case <-ticks:
		case <-c.exited:
			c.readUpTo(sizeOf(c.output.file))
			return
		}
	}
}

func (c *converter) readUpTo(limit int64) {
	for c.err == nil && c.output.offset < limit {
		lines, err := c.output.next(limit)
		if err == io.EOF {
			return
		}
		c.check(err)
		c.convert(lines)
		c.bound()
	}
}

// bound stops an engine as soon as it has printed too much, and the converting once that has caught up.
func (c *converter) bound() {
	set := c.run.supervisor.config.Limits
	most := set.Of(limits.AgentOutput)
	full := max(c.output.offset, c.run.log.view().size) > most
	if full || sizeOf(c.output.file) > most {
		tooMuch := set.Exceeded(limits.AgentOutput, "the agent printed too much")
		if c.run.stop(tooMuch); full && c.err == nil {
			c.err = tooMuch
		}
	}
}

func (c *converter) convert(lines []byte) {
	if len(lines) == 0 {
		return
	}
	if raw := c.run.job.Stdout; raw != nil {
		_, _ = raw.Write(lines) // its owner knows if it fails, and can cancel
	}
	now, emit := time.Now(), c.emit
	for line := range bytes.Lines(lines) {
		c.stream.Line(bytes.TrimSuffix(line, []byte("\n")), now, emit)
	}
	c.store()
}

func (c *converter) emit(event *adapters.Event) {
	if edit := c.run.job.Edit; edit != nil {
		edit(event)
	}
	c.batch = append(event.SpillJSON(c.batch, c.spill), '\n')
	c.count++
}

// spill stores the start of a batch, which readers see only with the rest.
func (c *converter) spill(start []byte) {
	if c.err == nil {
		c.check(c.run.log.write(start))
	}
}

func (c *converter) store() {
	if c.count > 0 && c.err == nil {
		c.check(c.run.log.append(c.batch, c.count))
	}
	if c.batch, c.count = c.batch[:0], 0; cap(c.batch) > 16*chunkSize {
		c.batch = nil
	}
}

// check stops an agent whose doings can no longer be recorded.
func (c *converter) check(err error) {
	if err != nil {
		c.err = unwritable(err)
		c.run.stop(c.err)
	}
}

// end reads what is left, a last line without its newline included, once every process has ended.
func (c *converter) end(exitCode int, stderr string) (adapters.Outcome, error) {
	close(c.exited)
	<-c.caughtUp
	if exitCode < 0 && c.output.offset == 0 {
		return adapters.Outcome{}, c.err // it never ran, so there is no stream to close
	}
	if c.err == nil {
		c.convert(c.output.rest())
	}
	outcome := c.stream.End(exitCode, stderr, time.Now(), c.emit)
	c.store()
	return outcome, c.err
}
