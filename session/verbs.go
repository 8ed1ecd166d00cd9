package session

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/hesod/hesod/cassette"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/verb"
	"github.com/hesod/hesod/session/journal"
	"github.com/hesod/hesod/session/pages"
)

// PageVerbs gives the page verbs, acting on this manager's sessions.
func (m *Manager) PageVerbs() (table verb.Table) {
	for _, v := range pages.Verbs {
		table = append(table, v.Bind(m.admit))
	}
	return table
}

// Call carries out the named page verb and waits for its result.
func (m *Manager) Call(ctx context.Context, name string, params pages.Params) (json.RawMessage, error) {
	v := pages.Find(name)
	if v == nil {
		return nil, fault.Input("unknown_verb", "`%s` is no page verb", name)
	}
	if err := v.CheckType(params); err != nil {
		return nil, err
	}
	job, err := m.admit(ctx, v, params)
	if err != nil {
		return nil, err
	}
	result, err := job()
	encoded, _ := result.(json.RawMessage)
	return encoded, err
}

func (m *Manager) admit(ctx context.Context, v *pages.Verb, params pages.Params) (verb.Job, error) {
	if err := pages.Check(params); err != nil {
		return nil, err
	}
	s, err := m.session(ctx, params.Shared().SessionID)
	if err != nil {
		return nil, err
	}
	return s.turn(ctx, func() (any, error) { return s.answer(ctx, v, params) }), nil
}

// answer makes a step of a call, and adds to its outcome the real times that no journal may hold.
func (s *Session) answer(ctx context.Context, v *pages.Verb, params pages.Params) (json.RawMessage, error) {
	if err := pages.CheckKey(params); err != nil {
		return nil, err
	}
	if open, ok := params.(*pages.OpenParams); ok && open.NewTab == nil && s.PagesMade > 0 {
		open.NewTab = new(true)
	}
	if err := s.manager.readUploads(params); err != nil {
		return nil, err
	}
	st, err := newStep(v, params)
	if err == nil {
		err = cmp.Or(checkDataURL(st), s.manager.supply(&st))
	}
	if err != nil {
		return nil, err
	}
	if err := s.checkJournal(); err != nil {
		return nil, err
	}
	// Nothing new is done until all that was done before is saved.
	if err := s.log.Flush(true); err != nil {
		return nil, err
	}
	if err := s.readyRecord(); err != nil {
		return nil, err
	}
	start := time.Now()
	entry := s.do(ctx, st)
	if err := cmp.Or(s.save(entry), s.report(entry)); err != nil {
		return nil, err
	}
	if entry.Result, err = s.saveDownloads(ctx, entry.Result); err != nil {
		return nil, err
	}
	if entry.Err != nil && leftUnanswered(entry) {
		entry.Err = entry.Err.With("outcome", "unknown")
	}
	elapsed, only := time.Since(start).Milliseconds(), params.Shared().Only
	switch {
	case entry.Err != nil && entry.Err.Code == fault.Timeout:
		url := cmp.Or(rawjson.GetText(st.action.JSON, "url"), entry.URLAfter)
		return nil, s.hideInError(s.timeoutsOf(st).explain(entry.Err, url, elapsed))
	case entry.Err != nil:
		return nil, s.hideInError(entry.Err)
	case v.Name == "wait" && (len(only) == 0 || slices.Contains(only, "wall_elapsed_ms_unsafe")):
		return s.hideInResult(rawjson.With(entry.Result, "wall_elapsed_ms_unsafe", elapsed))
	}
	return s.hideInResult(entry.Result)
}

// leftUnanswered reports whether a step sent something that may have changed a server, and never saw the answer.
func leftUnanswered(entry *journal.Step) bool {
	waiting, id := map[int]bool{}, entry.FirstRequest
	for _, event := range entry.Events {
		if event.Sent != nil {
			if !cassette.IsSafe(event.Sent.Method) {
				waiting[id] = true
			}
			id++
		} else if event.Woke != nil && event.Woke.Record != nil && entry.Cut == nil {
			delete(waiting, *event.Woke.Record)
		}
	}
	return len(waiting) > 0
}
