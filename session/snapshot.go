package session

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/hesod/hesod/cassette"
	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/weburl"
	"github.com/hesod/hesod/session/journal"
)

func (p *profile) state() journal.State {
	state := journal.State{Counters: p.Counters}
	for _, g := range p.groups {
		described := g.GroupState
		for _, id := range slices.Sorted(maps.Keys(g.flights)) {
			described.Flights = append(described.Flights, journal.OpenRequest{ID: id, URL: g.flights[id].URL, Begun: g.flights[id].begun})
		}
		state.Groups = append(state.Groups, described)
	}
	return state
}

// snapshot shares nothing that the session may change.
func (p *profile) snapshot() *journal.Snapshot {
	snapshot := &journal.Snapshot{
		State: p.state(), Cookies: p.jar.All(time.UnixMilli(p.Now)), Entropy: p.entropy,
		Origins: journal.Origins{Private: maps.Clone(p.origins.Private), Opened: maps.Clone(p.origins.Opened)},
		Storage: storage{}, Trails: map[int][]int64{}, Search: p.search,
	}
	for area, items := range p.storage {
		snapshot.Storage[area] = maps.Clone(items)
	}
	for _, g := range p.groups {
		snapshot.Trails[g.Ordinal] = slices.Clone(g.trail)
	}
	return snapshot
}

// restore makes a session that has run nothing what a snapshot describes.
func (s *Session) restore(snapshot *journal.Snapshot) {
	s.jar.Restore(snapshot.Cookies)
	s.storage, s.origins, s.entropy, s.search = snapshot.Storage, snapshot.Origins, snapshot.Entropy, snapshot.Search
	s.assume(snapshot.State)
	for _, g := range s.groups {
		g.trail = snapshot.Trails[g.Ordinal]
	}
}

// absorb does to a session that is being restored what a past step did.
func (s *Session) absorb(past *journal.Step, position int64) {
	for _, event := range past.Events {
		if event.Wrote != nil {
			s.apply(*event.Wrote)
		}
		if event.Woke != nil {
			s.learn(event.Woke)
		}
	}
	if past.Entropy != nil {
		s.entropy = past.Entropy
	}
	s.assume(past.After)
	s.follows(past, position)
}

func (s *Session) assume(state journal.State) {
	before := &profile{groups: s.groups}
	s.Counters, s.groups = state.Counters, nil
	for _, described := range state.Groups {
		g := s.addGroup(described)
		if same := before.group(g.Ordinal); same != nil {
			g.trail = same.trail
		}
	}
}

// goLive lets a restored session go on. Its requests that were in flight belong
// to another session or process, so here they fail; and it draws a new key, so
// that no random value that the other has used comes again.
func (s *Session) goLive(policy journal.Policy) {
	world := &live{transport: s.manager.config.Transport, gate: s.manager.newGate(policy)}
	if s.entropy != nil {
		world.entropy = randomBytes(journal.EntropySize)
	}
	s.world = world
	for _, g := range s.groups {
		for _, open := range g.Flights {
			f := &flight{Request: host.Request{URL: open.URL}, id: open.ID, url: weburl.MustParse(open.URL), begun: open.Begun}
			g.flights[f.id] = f
			g.fly(f, func(context.Context) cassette.Answer {
				failure := fault.New(cassette.FetchFailed, "fetch failed: the session was restored or forked while the request was in flight")
				return cassette.Answer{Err: failure.With("url", f.URL)}
			})
		}
		g.Flights, g.storageChanged = nil, true
	}
	s.publish()
}
