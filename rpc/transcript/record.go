package transcript

import (
	"cmp"
	"context"
	"sync"

	"github.com/hesod/hesod/adapters"
	"github.com/hesod/hesod/adapters/supervisor"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/scrub"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/rpc/mcp"
	"github.com/hesod/hesod/session"
	"github.com/hesod/hesod/session/pages"
)

// Record is what a plat needs of a run, beyond what its supervisor keeps.
type Record struct {
	Veil *Veil
	// Loan and Grant are set if the agent has a browser.
	Loan  *session.Loan
	Grant *mcp.Grant

	// stamping keeps two stamps from sharing the veil's table.
	stamping sync.Mutex
}

// Stamp gives the plat of a run that has ended, not yet hashed or signed.
func (r *Record) Stamp(ctx context.Context, run *supervisor.Run) (p *plat.Plat, err error) {
	r.stamping.Lock()
	defer r.stamping.Unlock()
	live, err := r.live(ctx, run)
	if err != nil {
		return nil, err
	}
	if r.Loan != nil {
		p, err = r.Loan.Stamp(ctx, func(p *plat.Plat, standIns *scrub.Table) error { return r.write(p, *live, standIns) })
	}
	if err != nil && fault.From(err).Code == "session_not_found" {
		return nil, fault.New("session_closed", "the session that this run had is closed, and its steps went with it; stamp before closing it")
	}
	if err == nil && p == nil {
		p, live.Prompt = plat.New(), r.Veil.Text(live.Prompt)
		if r.Veil.session != nil {
			r.Veil.session.Use(func(table *scrub.Table) {
				for _, e := range live.Events {
					rewriteEvent(e, table, modeFor(e))
				}
			})
		}
		// Without a first URL to pin its signer by, it has the engine.
		if err = cmp.Or(p.Set("engine", pages.Engine), p.Set("lineage", "agent:"+live.Engine)); err == nil {
			err = r.write(p, *live, &scrub.Table{})
		}
	}
	if err != nil {
		return nil, err
	}
	_, err = Confirm(p)
	return p, err
}

// live gives the run as it happened, with the session's secrets.
func (r *Record) live(ctx context.Context, run *supervisor.Run) (*Transcript, error) {
	job, exit := run.Job(), run.Exit()
	t := &Transcript{
		Engine: job.Engine, Model: job.Model, Permissions: job.Permissions, Prompt: job.Prompt, Resumed: job.Resume != "" || job.Continue,
		Status: exit.Status, ExitCode: exit.ExitCode, Text: exit.Text, ContinuationID: exit.ContinuationID, Usage: exit.Usage, Error: exit.Error,
		Events: []*adapters.Event{},
	}
	for e, err := range run.Events(ctx, 0) {
		if err != nil {
			return nil, err
		}
		if unmasked := r.Veil.unmasked[e.Sequence]; unmasked != nil {
			e = new(*unmasked) // a later stamp needs it as it is
		}
		t.Events = append(t.Events, e)
	}
	if r.Loan != nil {
		t.Browser = &Browser{r.Loan.FirstStep, pair(r.Grant.Calls(), t.Events)}
	}
	return t, nil
}

// write adds a transcript to a plat, with stand-ins for the session's secrets and the mask for any other.
func (r *Record) write(p *plat.Plat, t Transcript, standIns *scrub.Table) error {
	live := t.Events
	t.Events = make([]*adapters.Event, len(live))
	called := map[int]bool{}
	for _, call := range t.calls() {
		if call.Step != nil && call.CallEvent != nil {
			called[*call.CallEvent] = true
		}
	}
	for i, e := range live {
		mode := modeFor(e)
		if called[i] {
			mode = scrub.Strict // its step says which of its arguments were secrets
		}
		t.Events[i] = new(*e) // every edit replaces a member, and changes none in place
		rewriteEvent(t.Events[i], standIns, mode)
		rewriteEvent(t.Events[i], r.Veil.own, mode)
	}
	r.Veil.hideUnplaced(&t)
	hideFragments(t.Events, live, standIns)
	hideFragments(t.Events, live, r.Veil.guessed)
	if err := t.hideTyped(p, live, r.Veil.keyCalls); err != nil {
		return err
	}
	if t.Prompt, t.Text = r.Veil.textWith(standIns, t.Prompt), r.Veil.textWith(standIns, t.Text); t.Error != nil {
		failure := *t.Error
		failure.Message, t.Error = r.Veil.textWith(standIns, failure.Message), &failure
	}
	return t.store(p)
}

func (t *Transcript) calls() []Call {
	if t.Browser == nil {
		return nil
	}
	return t.Browser.Calls
}

// hideFragments empties the fragments of each message that had a secret, since they hold it in pieces.
func hideFragments(events, live []*adapters.Event, table *scrub.Table) {
	if table.Len() == 0 {
		return
	}
	first := 0
	for i, e := range live {
		if e.Fragment || e.Content == "" {
			continue
		}
		if len(table.Find([]byte(e.Content), scrub.Prose)) > 0 {
			for _, fragment := range events[first:i] {
				if fragment.Fragment {
					fragment.Content = ""
					withhold(fragment)
				}
			}
		}
		if e.Kind == adapters.Message {
			first = i
		}
	}
}

// hideTyped masks each argument that the plat's step has replaced and that no search could find: a common password, or one key of any.
func (t *Transcript) hideTyped(p *plat.Plat, live []*adapters.Event, keyCalls map[string]bool) error {
	var plan []plat.Action
	if _, err := p.Get("plan", &plan); err != nil {
		return err
	}
	ids, lines := map[string]bool{}, map[string]bool{}
	for _, call := range t.calls() {
		if call.Step == nil || call.CallEvent == nil || *call.Step >= len(plan) {
			continue
		}
		e := t.Events[*call.CallEvent]
		for _, key := range typingKeys {
			given := rawjson.Get([]byte(e.ToolInput), key)
			// A key's stand-in may be the key itself, by chance.
			if given == nil || !keyCalls[e.ToolCallID] && sameArgument(given, rawjson.Get(plan[*call.Step].JSON, key)) {
				continue
			}
			maskArgument(e, key)
			ids[e.ToolCallID], lines[string(live[*call.CallEvent].Raw)] = true, true
		}
	}
	// An engine's line may hold several calls, and its result may repeat the arguments.
	for i, e := range live {
		if ids[e.ToolCallID] || len(e.Raw) > len("{}") && lines[string(e.Raw)] {
			withhold(t.Events[i])
		}
	}
	return nil
}
