package secrets

import (
	"slices"

	"github.com/hesod/hesod/cassette"
	"github.com/hesod/hesod/internal/scrub"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/session/journal"
	"github.com/hesod/hesod/session/pages"
)

// findings is as much of a session's first steps as a search for its secrets needs,
// so that signing each page of a long session does not search all the pages before it.
type findings struct {
	// Typing is judged anew each time, since later steps can show that a text was a password.
	Typing  []typingStep
	Traffic scrub.Findings
	// Requests counts those so far, and Open has, by id, those of which more may come.
	Requests int
	Open     map[int]openExchange
}

// typingStep is a step that gave a page some text or a secret.
type typingStep struct {
	_       struct{} `cbor:",toarray"`
	Action  plat.Action
	Secrets map[string]pages.Secret
	Typed   []pages.Typed
	Cut     bool
}

// openExchange has the parts of an answer so far, joined.
type openExchange struct {
	Answer          *cassette.Answer
	Socket, InParts bool
}

// collectAfter is [collect] for a session that had the steps of f, and then these. It brings f up to date.
func (f *findings) collectAfter(options journal.Options, steps []*journal.Step) *scrub.Table {
	first, live := len(f.Typing), Live{Options: options, Steps: append(f.typingSteps(), steps...)}
	for _, step := range live.Steps {
		live.Plan = append(live.Plan, step.Action)
	}
	s := collectGiven(live)
	s.table.Mask = pages.Mask // which saves drawing a stand-in for each secret
	f.keepTyping(s, first)

	traffic := &Stamp{live: live, table: &scrub.Table{}, exchanges: f.exchanges(), firstPassword: s.firstPassword}
	traffic.table.Recall(f.Traffic)
	traffic.collectSteps(first)
	if len(steps) > 0 {
		f.Requests, f.Open = len(traffic.exchanges), openAfter(steps[len(steps)-1])
	}
	for id := range traffic.exchanges {
		// What seems a secret at the end of half a body may prove to be half a secret, so that is not kept.
		if _, open := f.Open[id]; open {
			e := &traffic.exchanges[id]
			s.collectStream(e)
			f.Open[id] = openExchange{e.answer, e.Socket, e.inParts}
		} else {
			traffic.collectStream(&traffic.exchanges[id])
		}
	}
	f.Traffic = traffic.table.Findings()

	s.table.Recall(f.Traffic)
	s.collectRetyped()
	return s.table
}

func (f *findings) typingSteps() (steps []*journal.Step) {
	for _, kept := range f.Typing {
		step := &journal.Step{Action: kept.Action, Secrets: kept.Secrets, Typed: kept.Typed}
		if steps = append(steps, step); kept.Cut {
			step.Cut = &journal.Cut{}
		}
	}
	return steps
}

func (f *findings) keepTyping(s *Stamp, first int) {
	gaveText := map[int]bool{}
	for _, g := range s.textsFrom(first) {
		gaveText[g.step] = true
	}
	for i, step := range s.live.Steps[first:] {
		if gaveText[first+i] || len(step.Secrets)+len(step.Typed) > 0 {
			f.Typing = append(f.Typing, typingStep{Action: step.Action, Secrets: step.Secrets, Typed: step.Typed, Cut: step.Cut != nil})
		}
	}
}

func (f *findings) exchanges() []exchange {
	exchanges := slices.Repeat([]exchange{{Sent: &journal.Sent{}}}, f.Requests)
	for id := range exchanges {
		if open, found := f.Open[id]; found {
			e := &exchanges[id]
			e.Sent, e.answer, e.inParts = &journal.Sent{}, open.Answer, open.InParts
			if e.Socket = open.Socket; e.answer != nil {
				e.parts = [][]byte{e.answer.Body}
			}
		}
	}
	return exchanges
}

func openAfter(step *journal.Step) map[int]openExchange {
	open := map[int]openExchange{}
	for _, group := range step.After.Groups {
		for _, flight := range group.Flights {
			open[flight.ID] = openExchange{}
		}
	}
	return open
}
