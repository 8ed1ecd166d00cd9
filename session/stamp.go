package session

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/weburl"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/session/journal"
	"github.com/hesod/hesod/session/pages"
)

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

// plat gives the session so far as a plat, without hash or signature. A nil plan stands for its own calls.
func (s *Session) plat(plan []plat.Action) (*plat.Plat, error) {
	history, err := s.history()
	if err != nil {
		return nil, err
	}
	if plan == nil {
		plan = ownPlan(history)
	}
	startURL := startOf(plan)
	if startURL == "" {
		return nil, fault.New("nothing_to_stamp", "nothing to stamp: the session has opened no page")
	}
	recording, p := journal.Record(s.options, history), plat.New()
	steps := make([]plat.Step, len(history))
	for i, entry := range history {
		steps[i] = describeStep(i, plan[i], entry, startURL)
	}
	last := steps[len(steps)-1]
	err = errors.Join(
		p.Set("url", last.URLAfter), s.setFinalPage(p),
		p.Set("input_url", startURL), p.Set("seed", s.options.Seed), p.Set("engine", pages.Engine),
		p.Set("plan", plan), p.Set("steps", steps), p.Set("cassette", recording.Cassette), p.Set("journal", recording.Timeline),
	)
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
func (s *Session) setFinalPage(p *plat.Plat) error {
	g, page := s.find(s.Current)
	if g == nil || g.lost() {
		return nil
	}
	final, err := g.peek(page.ID)
	if err != nil {
		return err
	}
	for key, value := range rawjson.Members(final) {
		err = errors.Join(err, p.Set(string(key), value))
	}
	if cookies := pages.Listed(s.scriptCookies(page.URL, false)); len(cookies) > 0 {
		err = errors.Join(err, p.Set("cookies", cookies))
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
