package session

import (
	"context"
	"encoding/json"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/verb"
	"github.com/hesod/hesod/internal/version"
	"github.com/hesod/hesod/internal/weburl"
	"github.com/hesod/hesod/session/journal"
	"github.com/hesod/hesod/session/secrets"
)

// Sighting is a session's latest open or read, with its secrets masked, so that it can be signed.
type Sighting struct {
	// Result has no page_id.
	Result json.RawMessage
	// Asked is the URL of the navigation that led straight to it, or "", and URL is where the page then was.
	Asked, URL string
	Seed       uint64
}

// LastSighting takes a session's next turn, and hands its last call, which must be an open or a read, to finish.
func (m *Manager) LastSighting(ctx context.Context, key string, finish func(Sighting) (any, error)) (verb.Job, error) {
	s, err := m.session(ctx, key)
	if err != nil {
		return nil, err
	}
	return s.turn(ctx, func() (any, error) {
		last, masker, err := s.searchOn()
		if err != nil {
			return nil, err
		}
		if last == nil || !sawPage(last) {
			return nil, fault.Input("nothing_to_sign", "nothing to sign: the session's last call must be an `open` or a `read` that succeeded")
		}
		result := rawjson.Without(last.Result, "page_id", "plat_hash")
		result = s.hide(masker.Result(result, rawjson.GetText(last.Action.JSON, "since")))
		return finish(Sighting{result, masker.Text(s.search.Asked), masker.Text(last.URLAfter), s.options.Seed})
	}), nil
}

func sawPage(step *journal.Step) bool {
	return step.Err == nil && (step.Action.Verb == "open" || step.Action.Verb == "read")
}

// searchOn searches for secrets from where it last stopped, and gives the session's last step, if it has any.
func (s *Session) searchOn() (last *journal.Step, masker secrets.Masker, err error) {
	search := s.search
	if search.Release != version.Release {
		search = journal.Search{Release: version.Release}
	}
	from := search.Next
	steps, position, err := s.log.StepsFrom(from)
	if len(steps) > 0 {
		last, search.Last, search.Next = steps[len(steps)-1], position, s.log.Size()
	} else if err == nil && from > 0 {
		last, err = s.log.Step(search.Last)
	}
	if err == nil {
		masker, search.Kept, err = secrets.NewMasker(s.options, search.Kept, steps)
	}
	if err != nil {
		return nil, masker, err
	}
	for _, step := range steps {
		search.Asked, search.Group = askedAfter(search, step), step.Group
	}
	if s.search = search; s.log.WorthSnapshot(from) {
		_ = s.log.Save(s.snapshot()) // without it, the next process only searches more
	}
	return last, masker, nil
}

// askedAfter gives the URL of the last navigation, if the session has only read that page since.
func askedAfter(before journal.Search, step *journal.Step) string {
	switch url, err := weburl.Parse(rawjson.GetText(step.Action.JSON, "url"), nil); {
	case step.Err != nil:
	case err == nil:
		return url.String()
	case step.Group == before.Group && (step.Action.Verb == "read" || step.Action.Verb == "wait"):
		return before.Asked
	}
	return ""
}
