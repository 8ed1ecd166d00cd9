package session

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/weburl"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/session/journal"
	"github.com/hesod/hesod/session/pages"
	"github.com/hesod/hesod/session/secrets"
)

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
			return weburl.MustParse(rawjson.GetText(action.JSON, "url")).String()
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
	if cookies := pages.Listed(s.scriptCookies(rawjson.GetText(final, "url"), false)); len(cookies) > 0 {
		err = errors.Join(err, p.Set("cookies", secrets.WithoutValues(cookies)))
	}
	return err
}

func describeStep(index int, action plat.Action, entry *journal.Step, startURL string) plat.Step {
	step := plat.NewStep(index, action, cmp.Or(entry.URLBefore, startURL))
	step.URLAfter = cmp.Or(entry.URLAfter, step.URLBefore)
	if entry.Err == nil {
		step.Observed = observed(pages.Find(action.Verb), entry)
		if step.PartialReason = rawjson.GetText(step.Observed, "partial_reason"); step.PartialReason != "" {
			step.Status = plat.StatusPartial
		}
	}
	if failure := failureOf(entry); failure != nil {
		step.Status, step.Error, step.ErrorCode = plat.StatusError, failure.Message, failure.Code
	}
	return step
}

// pageKeys describe a whole page. A plat has them for the last page, and for steps whose purpose was to read.
var pageKeys = []string{"description", "metadata", "tree", "actions", "inline_data", "data_attrs", "seed", "engine", "input_url", "result"}

// observed is a step's result under heso's keys, less what the rest of the plat already holds.
func observed(v *pages.Verb, entry *journal.Step) json.RawMessage {
	result := entry.Result
	whole := rawjson.GetText(result, "partial_reason") == "ok"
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
