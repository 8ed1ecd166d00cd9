package session

import (
	"context"
	"slices"

	"github.com/hesod/hesod/cassette"
	"github.com/hesod/hesod/engine"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/session/journal"
	"github.com/hesod/hesod/session/pages"
	"github.com/hesod/hesod/session/worker"
)

// group is a page and the windows that it opened: one browser, with its own
// clock, so that a page which has to be cut off takes no other tab with it.
type group struct {
	journal.GroupState
	session *Session
	// runner is nil while the pages exist only in the journal, at the positions of trail.
	runner *worker.Runner
	trail  []int64

	storageChanged bool
	flights        map[int]*flight
	arrivals       chan *flight

	// These are of the call under way.
	clock         *scriptClock
	requestClocks requestClocks
	ctx           context.Context
	entry         *journal.Step
	used          usage
}

func (s *Session) addGroup(state journal.GroupState) *group {
	g := &group{GroupState: state, session: s, flights: map[int]*flight{}, arrivals: make(chan *flight)}
	s.groups = append(s.groups, g)
	return g
}

func (s *Session) newGroup(pageID string) *group {
	s.GroupsMade++
	return s.addGroup(journal.GroupState{Ordinal: s.GroupsMade - 1, Pages: []pages.PageInfo{{ID: pageID, URL: "about:blank"}}})
}

func (g *group) lost() bool { return g.Loss != "" }

func (g *group) has(id string) bool {
	return slices.ContainsFunc(g.Pages, func(page pages.PageInfo) bool { return page.ID == id })
}

func (g *group) call(ctx context.Context, pageID string, st step, entry *journal.Step) pages.Reply {
	s := g.session
	call := &pages.Call{
		Verb: st.verb.Name, PageID: pageID, StorageChanged: g.storageChanged, Entropy: s.entropy,
		Secrets: st.secrets, Secrecy: s.Secrecy, AllowScript: s.options.AllowScript,
		Params: rawjson.Without(st.action.JSON, "verb"),
	}
	if pages.AsksForView(st.params) {
		call.Passwords = s.Passwords
	}
	if len(g.trail) > 0 {
		call.Gap = max(s.Now-g.LastSeen, 1)
	} else {
		call.Start = &engine.Options{Heso: s.options.Heso, Options: window.Options{
			Now: s.Now, Seed: s.options.Seed, Stream: uint32(g.Ordinal), UserAgent: s.options.UserAgent, NoScripts: s.options.NoJS,
			InlineScriptsOnly: s.options.NoJSFetch, Limits: s.options.Limits,
		}}
	}
	entry.Call, entry.Group, entry.FirstRequest = call, g.Ordinal, s.Requests
	g.entry, g.storageChanged = entry, false
	g.used = usage{logSize: s.log.Size(), requests: int64(len(g.flights))}
	reply := s.world.perform(ctx, g, s.timeoutsOf(st))
	g.Pages, g.LastSeen, g.entry, g.ctx, entry.Shortfall = reply.Pages, s.Now, nil, nil, reply.Shortfall
	s.fetched = reply.Fetched
	g.keepSecrecy(st, entry, reply)
	g.keepLull(entry, reply)
	if reply.Cut {
		g.noteCut(entry, reply.Err)
	}
	return reply
}

func (g *group) noteCut(entry *journal.Step, cause *fault.Error) {
	entry.Cut = &journal.Cut{
		Error: cassette.Failure{Code: cause.Code, Message: cause.Message},
		Pages: g.Pages, PagesMade: g.session.PagesMade,
	}
	for _, event := range entry.Events {
		if event.Sent != nil {
			entry.Cut.Requests++
		}
		if event.Wrote != nil {
			entry.Cut.Writes = append(entry.Cut.Writes, *event.Wrote)
		}
	}
	g.Loss = cause.Message
	g.release()
}

// sleep lets go of the pages, which the next call makes again. Requests go on.
func (g *group) sleep() {
	if g.runner != nil {
		g.runner.Close()
		g.runner = nil
	}
}

func (g *group) release() {
	for id := range g.flights {
		g.Abort(id)
	}
	g.sleep()
}
