package session

import (
	"context"
	"slices"
	"time"

	"github.com/hesod/hesod/cassette"
	"github.com/hesod/hesod/engine"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/verb"
	"github.com/hesod/hesod/session/journal"
	"github.com/hesod/hesod/session/pages"
)

// stopGrace is how long a stopped call has to reach a point where it can end
// cleanly, before its script is cut off at the cost of its document.
const stopGrace = 250 * time.Millisecond

// group is a page and the windows that it opened: one browser, with its own
// clock, so that a page which has to be cut off takes no other tab with it.
type group struct {
	session *Session
	runner  *pages.Runner
	pages   []pages.PageInfo
	// loss says why the documents are gone, if they are.
	loss string
	// lastSeen is the real time at the end of the last call.
	lastSeen       int64
	called         bool
	storageChanged bool
	flights        map[int]*flight
	arrivals       chan *flight

	// ctx and entry are those of the call under way.
	ctx   context.Context
	entry *journal.Step
}

func (s *Session) newGroup(pageID string) *group {
	g := &group{
		session: s, pages: []pages.PageInfo{{ID: pageID, URL: "about:blank"}},
		flights: map[int]*flight{}, arrivals: make(chan *flight),
	}
	g.runner = pages.NewRunner(g, engine.Options{Heso: s.options.Heso, Options: window.Options{
		Now: s.now, Seed: s.options.Seed, Stream: uint32(s.groupsMade), Entropy: s.options.Entropy,
		UserAgent: s.options.UserAgent, NoScripts: s.options.NoJS,
	}}, pageID)
	s.groups, s.groupsMade = append(s.groups, g), s.groupsMade+1
	return g
}

func (g *group) lost() bool { return g.loss != "" }

func (g *group) has(id string) bool {
	return slices.ContainsFunc(g.pages, func(page pages.PageInfo) bool { return page.ID == id })
}

func (g *group) call(ctx context.Context, pageID string, st step, entry *journal.Step) pages.Reply {
	s := g.session
	call := pages.Call{
		Verb: st.verb.Name, PageID: pageID, StorageChanged: g.storageChanged,
		Params: rawjson.Filter(st.action.JSON, func(key string) bool { return key != "verb" }),
	}
	if g.called {
		call.Gap = max(s.now-g.lastSeen, 1)
	}
	g.entry, g.called, g.storageChanged = entry, true, false
	reply := s.world.perform(ctx, g, call, st.timeLimit())
	g.pages, g.lastSeen, g.entry, entry.Shortfall = reply.Pages, s.now, nil, reply.Shortfall
	if reply.Cut {
		g.noteCut(entry, reply.Err)
	}
	return reply
}

// run carries out a call in the engine, and stops it when ctx ends or the limit passes.
func (g *group) run(ctx context.Context, call pages.Call, limit verb.Millis) pages.Reply {
	if limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, limit.Duration(), fault.New(fault.Timeout, "timed out after %d ms", limit))
		defer cancel()
	}
	runner, finished, watched := g.runner, make(chan struct{}), make(chan struct{})
	unwatch := context.AfterFunc(ctx, func() {
		defer close(watched)
		select {
		case <-finished:
		case <-time.After(stopGrace):
			runner.Interrupt(causeOf(ctx))
			<-finished
			runner.Interrupt(nil)
		}
	})
	g.ctx = ctx
	reply := runner.Do(call)
	if close(finished); !unwatch() {
		<-watched
	}
	return reply
}

func (g *group) noteCut(entry *journal.Step, cause *fault.Error) {
	entry.Cut = &journal.Cut{
		Error: cassette.Failure{Code: cause.Code, Message: cause.Message},
		Pages: g.pages, PagesMade: g.session.pagesMade,
	}
	for _, event := range entry.Events {
		if event.Sent != nil {
			entry.Cut.Requests++
		}
		if event.Wrote != nil {
			entry.Cut.Writes = append(entry.Cut.Writes, *event.Wrote)
		}
	}
	g.loss = cause.Message
	g.release()
}

func (g *group) release() {
	for id := range g.flights {
		g.Abort(id)
	}
	g.runner = nil
}
