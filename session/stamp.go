package session

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/weburl"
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

// plat writes down an account of the session as it is, without hash or signature.
// If it has the cassette of another plat, which may be nil, the two share it.
func (s *Session) plat(a secrets.Live, other *plat.Plat) (*plat.Plat, error) {
	plan, startURL := a.Plan, startOf(a.Plan)
	recording, p := journal.Record(a.Options, a.Steps), plat.New()
	steps := make([]plat.Step, len(a.Steps))
	for i, entry := range a.Steps {
		steps[i] = describeStep(i, plan[i], entry, startURL)
	}
	last := steps[len(steps)-1]
	err := errors.Join(
		p.Set("url", last.URLAfter), s.setFinalPage(p, a.Final),
		p.Set("input_url", startURL), p.Set("seed", s.options.Seed), p.Set("engine", pages.Engine),
		p.Set("plan", plan), p.SetSteps(steps), p.Set("journal", recording.Timeline),
	)
	if !p.ShareCassette(recording.Cassette, other) {
		err = errors.Join(err, p.SetCassette(recording.Cassette))
	}
	if last.Status == plat.StatusError && string(rawjson.Get(last.Action.JSON, "may_fail")) != "true" {
		err = errors.Join(err, p.Set("error", fmt.Sprintf("stamp aborted at step %d: see `steps`", last.Index)))
	}
	return p, cmp.Or(err, s.manager.checkSize(p))
}

func startOf(plan []plat.Action) string {
	for _, action := range plan {
		if pages.Find(action.Verb).Navigates {
			return weburl.MustParse(stringAt(action.JSON, "url")).String()
		}
	}
	return ""
}

// setFinalPage describes the default page, if there is one with a document.
func (s *Session) setFinalPage(p *plat.Plat, final json.RawMessage) (err error) {
	if final == nil {
		return nil
	}
	for key, value := range rawjson.Members(final) {
		err = errors.Join(err, p.Set(string(key), value))
	}
	if cookies := pages.Listed(s.scriptCookies(stringAt(final, "url"), false)); len(cookies) > 0 {
		err = errors.Join(err, p.Set("cookies", secrets.WithoutValues(cookies)))
	}
	return err
}

func describeStep(index int, action plat.Action, entry *journal.Step, startURL string) plat.Step {
	step := plat.NewStep(index, action, cmp.Or(entry.URLBefore, startURL))
	step.URLAfter = cmp.Or(entry.URLAfter, step.URLBefore)
	if entry.Err == nil {
		step.Observed = observed(pages.Find(action.Verb), entry)
		if step.PartialReason = stringAt(step.Observed, "partial_reason"); step.PartialReason != "" {
			step.Status = plat.StatusPartial
		}
	}
	if failure := failureOf(entry); failure != nil {
		step.Status, step.Error, step.ErrorCode = plat.StatusError, failure.Message, failure.Code
	}
	return step
}

// failureOf says why a step did not do what it was for, if it did not.
func failureOf(entry *journal.Step) *fault.Error { return cmp.Or(entry.Err, entry.Shortfall) }

// pageKeys describe a whole page. A plat has them for the last page, and for steps whose purpose was to read.
var pageKeys = []string{"description", "metadata", "tree", "actions", "inline_data", "data_attrs", "seed", "engine", "input_url", "result"}

// observed is a step's result under heso's keys, less what the rest of the plat already holds.
func observed(v *pages.Verb, entry *journal.Step) json.RawMessage {
	result := entry.Result
	whole := stringAt(result, "partial_reason") == "ok"
	o := rawjson.Filter(result, func(key string) bool {
		return key != "plat_hash" && key != "op" && (key != "partial_reason" || !whole) && (v.Reads || !slices.Contains(pageKeys, key))
	})
	o = rawjson.With(o, "op", v.Name)
	var cookies []host.Cookie
	if json.Unmarshal(rawjson.Get(o, "cookies"), &cookies) == nil {
		o = rawjson.Replace(o, "cookies", secrets.WithoutValues(cookies))
	}
	if v.Navigates {
		o = rawjson.With(o, "navigated_to", entry.URLAfter)
	}
	if outcome := rawjson.Get(result, "result"); outcome != nil {
		for key, value := range rawjson.Members(outcome) {
			if name := string(key); name != "responseBody" && name != "responseJson" {
				o = rawjson.With(o, name, value)
			}
		}
	}
	if navigated := rawjson.Get(result, "navigated"); v.Name == "click" && navigated != nil {
		o = rawjson.With(o, "kind", map[string]string{"true": "navigation", "false": "dom-event"}[string(navigated)])
	}
	return o
}

// stringAt is an object's member if that is a string, else "".
func stringAt(object json.RawMessage, key string) string {
	if value := rawjson.Get(object, key); value != nil && rawjson.KindOf(value) == rawjson.String {
		return string(rawjson.Text(value))
	}
	return ""
}
