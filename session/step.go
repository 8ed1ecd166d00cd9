package session

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/session/journal"
	"github.com/hesod/hesod/session/pages"
)

// step is a call on a page verb, ready to be journaled.
type step struct {
	verb   *pages.Verb
	params pages.Params
	action plat.Action
	// secrets are those that it names.
	secrets map[string]pages.Secret
	// guest marks a step of a plan that a [Guest] chose.
	guest bool
}

// newStep makes the step of a call. Its action is what a plan would have to say.
func newStep(v *pages.Verb, params pages.Params) (step, error) {
	params.Shared().SessionID = ""
	encoded, err := rawjson.Marshal(params)
	return step{verb: v, params: params, action: plat.Action{Verb: v.Name, JSON: rawjson.With(encoded, "verb", v.Name)}}, err
}

// do carries out one step and journals it, whatever its outcome.
func (s *Session) do(ctx context.Context, st step) *journal.Step {
	entry := &journal.Step{Action: st.action, Secrets: st.secrets}
	entry.At, entry.Entropy = s.world.begin()
	s.Now, s.Steps = entry.At, s.Steps+1
	if entry.Entropy != nil {
		s.entropy = entry.Entropy
	}
	if s.guest {
		s.noteLent()
	} else {
		s.noteNamed(st)
	}
	result, err := s.perform(ctx, st, entry)
	entry.Result = result
	if err != nil {
		entry.Err = fault.From(err)
	}
	entry.URLAfter = entry.URLBefore
	if _, page := s.find(s.frontPage(st)); page != nil {
		entry.URLAfter = page.URL
	}
	entry.After = s.state()
	s.follows(entry, s.log.Append(entry, true))
	if loan := s.loan.Load(); loan != nil {
		loan.Secrets.Add(entry, s.guest)
	}
	s.publish()
	return entry
}

// follows notes that a step at a position of the log is now part of the session's past.
func (p *profile) follows(entry *journal.Step, position int64) {
	if g := p.group(entry.Group); g != nil && entry.Call != nil && !entry.Still {
		if slices.ContainsFunc(entry.Events, func(e journal.Event) bool { return e.Checkpoint != nil }) {
			g.trail = nil
		}
		g.trail = append(g.trail, position)
	}
	// A page's own storage areas are named for it, and go with it.
	for area := range p.storage {
		if id, _, _ := strings.Cut(area, " "); id != "local" && !slices.ContainsFunc(p.groups, func(g *group) bool { return g.has(id) }) {
			delete(p.storage, area)
		}
	}
}

// failureOf says why a step did not do what it was for, if it did not.
func failureOf(entry *journal.Step) *fault.Error { return cmp.Or(entry.Err, entry.Shortfall) }
