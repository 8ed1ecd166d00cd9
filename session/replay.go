package session

import (
	"context"
	"maps"
	"net/http"
	"slices"

	"github.com/hesod/hesod/cassette"
	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/verb"
	"github.com/hesod/hesod/session/journal"
	"github.com/hesod/hesod/session/pages"
)

// replay is the world of a recording. It opens no socket and never sleeps.
type replay struct {
	*journal.Recording
	player *cassette.Player

	started int
	timing  journal.Timing
	// strayed says that the page has done something that the recording does
	// not have. Its order then means nothing, and answers come as they were asked for.
	strayed bool
	miss    *fault.Error
}

func newReplay(r *journal.Recording) *replay {
	if r.FromHeso {
		return &replay{Recording: r, player: cassette.NewHesoPlayer(r.Cassette), strayed: true}
	}
	return &replay{Recording: r, player: cassette.NewPlayer(r.Cassette)}
}

func (r *replay) begin() (at int64, entropy []byte) {
	// A plan may have been edited to go on beyond its recording.
	r.timing = journal.Timing{At: r.timing.At}
	if r.started < len(r.Steps) {
		r.timing = r.Steps[r.started]
	}
	r.started++
	return r.timing.At, r.timing.Entropy
}

func (r *replay) perform(ctx context.Context, g *group, _ verb.Millis) pages.Reply {
	if cut := r.timing.Cut; cut != nil {
		return r.applyCut(g, cut)
	}
	r.miss = nil
	// The recording says where a call ran out of time. This limit is only for
	// a page that never ends, and is this machine's, whatever the plat asks for.
	reply := g.run(ctx, g.session.scriptTime())
	if r.miss != nil && !r.FromHeso {
		reply.Err = r.miss
	}
	return reply
}

// applyCut does to the session what a step that was cut off did, without running it.
func (r *replay) applyCut(g *group, cut *journal.Cut) pages.Reply {
	s, records := g.session, r.Cassette.Records
	for i := 0; i < cut.Requests && s.Requests < len(records); i++ {
		record := records[s.Requests]
		g.note(journal.Event{Sent: &journal.Sent{Request: host.Request{Method: record.Method, URL: record.URL, Body: record.RequestBody}}})
		r.player.Skip(s.Requests)
		s.Requests++
	}
	for _, wake := range r.timing.Wakes {
		woke := &journal.Woke{Wake: wake}
		if id := wake.Record; id != nil {
			if *id < 0 || *id >= min(s.Requests, len(records)) {
				continue
			}
			woke.Answer = records[*id].Answer()
		}
		g.note(journal.Event{Woke: woke})
	}
	for _, write := range cut.Writes {
		g.write(write)
	}
	g.entry.Awaits, s.PagesMade = r.timing.Awaits, cut.PagesMade
	return pages.Reply{Cut: true, Pages: cut.Pages, Err: fault.New(cut.Error.Code, "%s", cut.Error.Message)}
}

func (r *replay) launch(_ *group, f *flight, request *http.Request) {
	f.answer = cassette.Exchange(r.player, request)
	if err := f.answer.Err; err != nil && (err.Code == cassette.Miss || err.Code == cassette.Corrupt) && r.miss == nil {
		r.miss, r.strayed = err, true
	}
}

func (r *replay) await(g *group, ordinal int, _ int64) (journal.Wake, bool) {
	if g.ctx.Err() != nil {
		return stopOf(g.ctx), true
	}
	r.strayed = r.strayed || ordinal >= r.timing.Awaits
	if !r.strayed {
		if len(r.timing.Wakes) == 0 || r.timing.Wakes[0].Await != ordinal {
			return journal.Wake{}, false
		}
		wake := r.timing.Wakes[0]
		r.timing.Wakes = r.timing.Wakes[1:]
		if wake.Stop != nil || wake.Record != nil && g.flights[*wake.Record] != nil {
			return wake, true
		}
		r.strayed = true
	}
	if len(g.flights) == 0 {
		return journal.Wake{}, false
	}
	return journal.Wake{Record: new(slices.Min(slices.Collect(maps.Keys(g.flights))))}, true
}
