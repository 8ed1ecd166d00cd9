package secrets

import (
	"context"
	"sync"

	"github.com/hesod/hesod/internal/scrub"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/session/journal"
	"github.com/hesod/hesod/session/pages"
)

// Watch follows a live session step by step, so that its secrets can be masked
// elsewhere from the moment that they are known. It is safe for concurrent use.
type Watch struct {
	mu    sync.Mutex
	found *Stamp
	// judged says, for each time that a guest gave a text, what took it. News is closed when there is more.
	judged map[string][]Verdict
	news   chan struct{}
}

// Verdict is what a step showed of a text that it was given.
type Verdict int

// The verdicts.
const (
	// Unplaced says that no field took the text, so it may have been meant for any.
	Unplaced Verdict = iota
	Harmless
	Secret
)

func verdictOn(g given, step *journal.Step) Verdict {
	switch {
	case g.typed != nil && g.typed.Secret:
		return Secret
	case g.typed == nil && step.Err != nil:
		return Unplaced
	}
	return Harmless
}

// NewWatch starts with the secrets that a session was given.
func NewWatch(options journal.Options) *Watch {
	w := &Watch{found: collect(Live{Options: options}), judged: map[string][]Verdict{}, news: make(chan struct{})}
	w.found.table.MaskAll(pages.Mask)
	return w
}

// Add takes in the session's next step.
func (w *Watch) Add(step *journal.Step, byGuest bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	s := w.found
	s.live.Plan, s.live.Steps = []plat.Action{step.Action}, []*journal.Step{step}
	for _, secret := range step.Secrets {
		s.table.Add(secret.Value, scrub.Password)
	}
	for _, g := range s.texts() {
		if byGuest && g.text != "" {
			w.judged[g.text] = append(w.judged[g.text], verdictOn(g, step))
		}
		switch {
		case g.typed == nil && scrub.LooksSecret(g.text):
			s.table.Add(g.text, scrub.Password) // nothing says where it was meant to go
		case g.typed != nil && g.typed.Secret && len(g.typed.Value) > 1:
			s.table.Add(g.typed.Value, scrub.Password)
			if len(g.text) > 1 {
				s.table.Add(g.text, scrub.Password)
			}
		}
	}
	first := len(s.exchanges)
	s.collectStep(0, step)
	for i := first; i < len(s.exchanges); i++ {
		s.collectStream(&s.exchanges[i])
	}
	// Only the count of earlier requests matters, so no body is kept.
	clear(s.exchanges[first:])
	for _, event := range step.Events {
		if woke := event.Woke; woke != nil && woke.Record != nil && *woke.Record < first {
			s.exchanges[*woke.Record] = exchange{}
		}
	}
	s.live.Plan, s.live.Steps = nil, nil
	s.table.MaskAll(pages.Mask)
	close(w.news)
	w.news = make(chan struct{})
}

// Use lends the table of the secrets so far, each of which it rewrites to the mask.
func (w *Watch) Use(use func(*scrub.Table)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	use(w.found.table)
}

// Judge waits for the next step in which a guest gives this text, or until ctx ends.
func (w *Watch) Judge(ctx context.Context, text string) Verdict {
	w.mu.Lock()
	defer w.mu.Unlock()
	for len(w.judged[text]) == 0 && ctx.Err() == nil {
		news := w.news
		w.mu.Unlock()
		select {
		case <-news:
		case <-ctx.Done():
		}
		w.mu.Lock()
	}
	if verdicts := w.judged[text]; len(verdicts) > 0 {
		w.judged[text] = verdicts[1:]
		return verdicts[0]
	}
	return Unplaced
}
