package session

import (
	"context"
	"net/http"
	"time"

	"github.com/hesod/hesod/cassette"
	"github.com/hesod/hesod/internal/verb"
	"github.com/hesod/hesod/session/journal"
	"github.com/hesod/hesod/session/pages"
)

// live is the real network and the real clock.
type live struct {
	transport http.RoundTripper
	policy    policy
}

func (*live) now() int64 { return time.Now().UnixMilli() }

func (*live) perform(ctx context.Context, g *group, call pages.Call, limit verb.Millis) pages.Reply {
	return g.run(ctx, call, limit)
}

func (l *live) launch(g *group, f *flight, request *http.Request) {
	// A request may outlast the call that made it, so it ends only by Abort.
	ctx, cancel := context.WithCancel(cassette.WithReach(context.Background(), l.policy.reach(f)))
	f.cancel = cancel
	go func() {
		f.answer = cassette.Exchange(l.transport, request.WithContext(ctx))
		select {
		case g.arrivals <- f:
		case <-ctx.Done():
		}
	}()
}

func (l *live) await(g *group, _ int, limit int64) (wake journal.Wake, woke bool) {
	start := time.Now()
	defer func() { wake.After = time.Since(start).Round(time.Millisecond).Milliseconds() }()
	timer := time.NewTimer(time.Duration(limit) * time.Millisecond)
	defer timer.Stop()
	for g.ctx.Err() == nil {
		var f *flight
		// An answer that is already here beats the timer, even of a wait that only looks.
		select {
		case f = <-g.arrivals:
		default:
			select {
			case f = <-g.arrivals:
			case <-g.ctx.Done():
				continue
			case <-timer.C:
				return wake, false
			}
		}
		if g.flights[f.id] != nil {
			l.policy.learn(f)
			return journal.Wake{Record: &f.id}, true
		}
	}
	return stopOf(g.ctx), true
}
