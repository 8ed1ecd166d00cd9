package session

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/session/journal"
	"github.com/hesod/hesod/session/pages"
	"github.com/hesod/hesod/session/worker"
)

// mostAttempts bounds how often a call starts again because its worker died of something else.
const mostAttempts = 5

// run carries out the call under way, and stops it when ctx ends or its time
// is up. If the worker dies, the call starts again on another and is told what
// it was told before, so that it sends nothing twice.
func (g *group) run(ctx context.Context, t timeouts) pages.Reply {
	return g.withPages(func() (pages.Reply, *worker.Crash) {
		ctx, clock, stop := g.session.startClock(ctx, t)
		defer stop(nil)
		g.ctx, g.clock = ctx, clock
		told := &transcript{group: g, events: g.entry.Events, awaits: g.entry.Awaits, goesLive: true, stop: stop}
		reply, crash := g.runner.Do(ctx, *g.entry.Call, g.entry.FirstRequest, told)
		if told.refusal != nil {
			return g.cutOff(told.refusal), nil
		}
		if told.diverged {
			return g.diverged(), nil
		}
		return reply, crash
	})
}

// look makes a call that is no step: [pages.Peek] or [pages.Glance].
func (g *group) look(ctx context.Context, name, pageID string) (json.RawMessage, error) {
	reply := g.withPages(func() (pages.Reply, *worker.Crash) {
		return g.runner.Do(ctx, pages.Call{Verb: name, PageID: pageID}, 0, &transcript{group: g})
	})
	if reply.Cut {
		g.sleep() // the next step makes the pages again from the journal
	}
	if reply.Err != nil {
		return nil, reply.Err
	}
	return reply.Result, nil
}

// withPages makes the group's pages again if need be, and makes an attempt on
// them. After a crash that may have been its fault, it tries on a worker of its own.
func (g *group) withPages(attempt func() (pages.Reply, *worker.Crash)) pages.Reply {
	isolated := false
	for attempts := 1; ; attempts++ {
		if g.runner != nil && !g.runner.Alive() {
			g.sleep()
		}
		var reply pages.Reply
		var crash *worker.Crash
		if g.runner == nil {
			reply, crash = g.wake(isolated)
		}
		if crash == nil && !reply.Cut {
			reply, crash = attempt()
		}
		if crash == nil {
			return reply
		}
		g.sleep()
		if crash.Blamed || attempts == mostAttempts {
			return g.cutOff(crash.Cause)
		}
		isolated = isolated || crash.Suspected
	}
}

func (g *group) cutOff(cause error) pages.Reply {
	return pages.Reply{Cut: true, Err: fault.From(cause), Pages: g.Pages}
}

func (g *group) diverged() pages.Reply {
	return g.cutOff(fault.New("page_lost", "the page could not be made again from its journal; cookies and storage are kept"))
}

// wake gives the group a runner, and takes it through the steps of the current
// documents. The reply is cut if they did not go as they had.
func (g *group) wake(isolated bool) (reply pages.Reply, crash *worker.Crash) {
	var err error
	if g.runner, err = g.session.manager.workers.Open(isolated); err != nil {
		return g.cutOff(err), nil
	}
	for i, position := range g.trail {
		past, err := g.session.log.Step(position)
		if err != nil {
			return g.cutOff(err), nil
		}
		same := true
		if i > 0 { // the first starts from nothing, or from a checkpoint
			same, crash = g.pass(past.Lull)
		}
		if same {
			same, crash = g.repeat(past)
		}
		if crash != nil || !same {
			return g.diverged(), crash
		}
	}
	if same, crash := g.pass(g.Lull); !same {
		return g.diverged(), crash
	}
	return reply, nil
}

// keepLull adds a still step to the group's lull, and has any other end it.
func (g *group) keepLull(entry *journal.Step, reply pages.Reply) {
	if entry.Still = reply.Still && entry.Awaits == 0 && !leavesTrace(entry); entry.Still {
		g.Lull = journal.Lull{Gap: g.Lull.Gap + entry.Call.Gap, StorageChanged: g.Lull.StorageChanged || entry.Call.StorageChanged}
	} else {
		entry.Lull, g.Lull = g.Lull, journal.Lull{}
	}
}

// leavesTrace reports whether a step sent, received or stored anything.
func leavesTrace(entry *journal.Step) bool {
	return slices.ContainsFunc(entry.Events, func(e journal.Event) bool { return e.Read == nil })
}

// pass takes the pages through a lull.
func (g *group) pass(lull journal.Lull) (same bool, crash *worker.Crash) {
	if lull.Gap == 0 {
		return true, nil
	}
	_, same, crash = g.again(pages.Call{Verb: pages.Pass, Gap: lull.Gap, StorageChanged: lull.StorageChanged}, 0, &transcript{group: g})
	return same, crash
}

// again makes a call on old ground, and reports whether it kept to its transcript.
func (g *group) again(call pages.Call, nextRequest int, told *transcript) (reply pages.Reply, same bool, crash *worker.Crash) {
	// It ended once, so this limit is only for a page that has gone another way.
	ctx, _, stop := g.session.startClock(context.Background(), timeouts{script: 4 * max(g.session.scriptTime(), pages.DefaultTimeout)})
	defer stop(nil)
	call.Again = true
	reply, crash = g.runner.Do(ctx, call, nextRequest, told)
	return reply, crash == nil && !reply.Cut && told.complete(), crash
}

// repeat runs a past step again, from its last checkpoint if it has one.
func (g *group) repeat(past *journal.Step) (same bool, crash *worker.Crash) {
	call, nextRequest := *past.Call, past.FirstRequest
	told := &transcript{group: g, events: past.Events, awaits: past.Awaits}
	var document []byte
	for i, event := range past.Events {
		if woke := event.Woke; woke != nil && woke.Navigation {
			document = woke.Answer.Body
		}
		if c := event.Checkpoint; c != nil {
			call.Start, call.Resume, nextRequest = nil, &pages.Resumption{State: c.State, Body: document}, c.NextRequest
			told.events, told.awaited = past.Events[i+1:], c.Awaits
		}
	}
	reply, same, crash := g.again(call, nextRequest, told)
	// A resumed call's result lacks what came before its checkpoint.
	sameResult := call.Resume != nil || past.Result == nil || pages.SameResult(reply.Result, past.Result)
	index := slices.IndexFunc(past.After.Groups, func(state journal.GroupState) bool { return state.Ordinal == g.Ordinal })
	return same && sameResult && index >= 0 && slices.Equal(reply.Pages, past.After.Groups[index].Pages), crash
}
