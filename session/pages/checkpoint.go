package pages

import (
	"github.com/hesod/hesod/engine"
	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/internal/codec"
	"github.com/hesod/hesod/internal/fault"
)

// Host is what a runner needs from its session.
type Host interface {
	host.Host
	// Checkpoint offers a point from which the call can be taken up again, by
	// a new runner, given the body of the navigation that was just answered.
	Checkpoint(state []byte)
}

// Resumption takes a call up again at a checkpoint.
type Resumption struct{ State, Body []byte }

// phase is how far a verb had come when a document loaded.
type phase int

const (
	// midway is anywhere that a verb cannot be taken up from.
	midway phase = iota
	// unstarted is before the verb has done anything, so it can simply start again.
	unstarted
	// finishing is the last stretch that the verb lets the page run, which its finish does.
	finishing
)

// progress is all that a verb needs to go on.
type progress struct {
	Phase phase
	// WaitStart is when a wait began, on the page's clock.
	WaitStart int64
}

type checkpoint struct {
	progress
	Window *window.Checkpoint
	Memory engine.Memory
}

func (r *Runner) offerCheckpoints(c *call) {
	r.browser.OnCheckpoint = func(state *window.Checkpoint) {
		// The journal already has the body of a response that came over HTTP.
		if c.Phase != midway && state.ID == c.ID && state.OverHTTP() && !r.heso {
			state.Arrival.Response.Body = nil
			r.host.Checkpoint(codec.Append(nil, checkpoint{c.progress, state, c.Memory}))
		}
	}
}

func (r *Runner) resume(c *call, from *Resumption) error {
	var saved checkpoint
	if err := codec.Decode(from.State, &saved); err != nil || saved.Window == nil {
		return fault.New("page_lost", "the page's checkpoint cannot be read: %v", err)
	}
	saved.Window.Arrival.Response.Body = from.Body
	r.start(engine.Options{Options: saved.Window.Options}, saved.Window.ID)
	c.Page, c.progress = r.browser.Page(saved.Window.ID), saved.progress
	c.Memory = saved.Memory
	return c.Resume(saved.Window)
}

// ready waits for a navigation that is under way. It is the first thing that a verb does.
func (c *call) ready() error {
	c.Phase = unstarted
	defer func() { c.Phase = midway }()
	return c.Ready()
}

// settle lets what the verb did take effect. Only its finish may call it, and first.
func (c *call) settle() error {
	c.Phase = finishing
	defer func() { c.Phase = midway }()
	return c.Settle()
}
