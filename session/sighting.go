package session

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/verb"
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
		steps, err := s.log.StepsToLastResult()
		if err != nil {
			return nil, err
		}
		if len(steps) == 0 || !sawPage(steps[len(steps)-1]) {
			return nil, fault.Input("nothing_to_sign", "nothing to sign: the session's last call must be an `open` or a `read` that succeeded")
		}
		last, masker := steps[len(steps)-1], secrets.NewMasker(secrets.Live{Options: s.options, Plan: ownPlan(steps), Steps: steps})
		result := rawjson.Without(last.Result, "page_id", "plat_hash")
		result = s.hide(masker.Result(result, stringAt(last.Action.JSON, "since")))
		return finish(Sighting{result, masker.Text(askedFor(steps)), masker.Text(last.URLAfter), s.options.Seed})
	}), nil
}

func sawPage(step *journal.Step) bool {
	return step.Err == nil && (step.Action.Verb == "open" || step.Action.Verb == "read")
}

// askedFor gives the URL of the last navigation, if the session has only read that page since.
func askedFor(steps []*journal.Step) string {
	group := steps[len(steps)-1].Group
	for _, step := range slices.Backward(steps) {
		if step.Group != group || step.Err != nil {
			break
		}
		if url, err := weburl.Parse(stringAt(step.Action.JSON, "url"), nil); err == nil {
			return url.String()
		}
		if step.Action.Verb != "read" && step.Action.Verb != "wait" {
			break
		}
	}
	return ""
}
