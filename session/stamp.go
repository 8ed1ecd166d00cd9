package session

import (
	"cmp"
	"context"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/verb"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/session/journal"
	"github.com/hesod/hesod/session/pages"
	"github.com/hesod/hesod/session/secrets"
)

const nothingToStamp = "nothing_to_stamp"

// ownPlan is the plan that does again what the session's calls did. A call
// that failed did not end the session, so it must not end the plan.
func ownPlan(history []*journal.Step) (plan []plat.Action) {
	for _, entry := range history {
		action := entry.Action
		if failureOf(entry) != nil && rawjson.Get(action.JSON, "may_fail") == nil {
			action.JSON = rawjson.With(action.JSON, "may_fail", true)
		}
		plan = append(plan, action)
	}
	return plan
}

// account gives the session so far, as that of a plan. A nil plan stands for its own calls.
func (s *Session) account(plan []plat.Action) (a secrets.Live, err error) {
	a = secrets.Live{Options: s.options, Plan: plan}
	if a.Steps, err = s.history(); err != nil {
		return a, err
	}
	if plan == nil {
		a.Plan = ownPlan(a.Steps)
	}
	if startOf(a.Plan) == "" {
		return a, fault.New(nothingToStamp, "nothing to stamp: the session has opened no page")
	}
	if g, page := s.find(s.Current); g != nil && !g.lost() {
		a.Final, err = g.look(context.Background(), pages.Peek, page.ID)
	}
	return a, err
}

// stamp gives the session so far as a plat without secrets, not yet hashed or signed.
func (s *Session) stamp(ctx context.Context, plan []plat.Action, annexes ...secrets.Annex) (*plat.Plat, error) {
	live, err := s.account(plan)
	if err != nil {
		return nil, err
	}
	return s.stampOf(ctx, live, plan == nil, annexes...)
}

func (s *Session) stampOf(ctx context.Context, live secrets.Live, ownCalls bool, annexes ...secrets.Annex) (*plat.Plat, error) {
	stamp := secrets.Collect(live)
	attach := func(p *plat.Plat, err error) (*plat.Plat, error) {
		for _, annex := range annexes {
			if err == nil {
				err = cmp.Or(stamp.Attach(p, annex), s.manager.checkSize(p))
			}
		}
		return p, err
	}
	if rekeyed, ok := stamp.Rekeyed(); ok {
		return attach(s.plat(rekeyed, nil))
	}
	return stamp.Plat(func(r *secrets.Rehearsal) (*plat.Plat, error) { return attach(s.manager.rehearse(ctx, r, ownCalls)) })
}

// rehearse does a session again with stand-ins. A session's own calls go on after one that fails, as a plan does not.
func (m *Manager) rehearse(ctx context.Context, r *secrets.Rehearsal, ownCalls bool) (*plat.Plat, error) {
	s := m.newSession(r.Options, &replay{tape: r, recovers: true})
	defer s.release()
	plan, stopped := make([]plat.Action, r.Len()), false
	for i := range plan {
		action, supplied := r.Action(i)
		st, err := readStep(action)
		if err != nil {
			return nil, fault.New("unsafe_plat", "no plat was made: step %d cannot do without a secret that it holds", i)
		}
		plan[i], st.secrets = action, supplied
		if stopped {
			continue
		}
		entry := s.do(ctx, st)
		if err := cmp.Or(ctx.Err(), s.save(entry)); err != nil {
			return nil, err
		}
		r.Compare(entry)
		stopped = !ownCalls && failureOf(entry) != nil && !st.params.Shared().MayFail
	}
	if ownCalls {
		plan = nil
	}
	rehearsed, err := s.account(plan)
	if err != nil {
		return nil, err
	}
	r.CompareFinal(len(rehearsed.Steps), rehearsed.Final)
	return s.plat(rehearsed, nil)
}

// StampSession takes a session's next turn, and hands its plat so far, not yet hashed or signed, to finish.
func (m *Manager) StampSession(ctx context.Context, key string, finish func(*plat.Plat) (any, error)) (verb.Job, error) {
	s, err := m.session(ctx, key)
	if err != nil {
		return nil, err
	}
	return s.turn(ctx, func() (any, error) {
		p, err := s.stamp(ctx, nil)
		if err != nil {
			return nil, err
		}
		result, err := finish(p)
		if err == nil {
			err = s.reportStamp("session.stamp", p)
		}
		return result, err
	}), nil
}
