package session

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/session/pages"
)

// readPlan checks a whole plan, so that a mistake in its last step sends nothing.
func readPlan(plan []plat.Action) ([]*step, error) {
	steps := make([]*step, len(plan))
	for i, action := range plan {
		st, err := readStep(action)
		steps[i] = &st
		if err != nil {
			return nil, inStep(i, err)
		}
	}
	if !slices.ContainsFunc(steps, func(st *step) bool { return st.verb.Navigates }) {
		return nil, fault.Input(plat.InvalidPlan, "the plan has no `open` step")
	}
	return steps, nil
}

func inStep(index int, err error) error {
	failure := fault.From(err).With("step", index)
	failure.Message = fmt.Sprintf("step %d: %s", index, failure.Message)
	return failure
}

func readStep(action plat.Action) (step, error) {
	v := pages.Find(action.Verb)
	if v == nil {
		return step{}, unknownVerb(action.Verb)
	}
	params, err := v.Decode(rawjson.Without(action.JSON, "verb"))
	if err != nil {
		return step{}, err
	}
	if params.Shared().SessionID != "" {
		return step{}, fault.Input(fault.InvalidArgument, "a plan runs in a session of its own, and takes no `session_id`")
	}
	return step{verb: v, params: params, action: action}, cmp.Or(pages.Check(params), refusePaths(params))
}

func unknownVerb(name string) error {
	if strings.Contains(name, ".") && !strings.HasPrefix(name, "session.") {
		return fault.Input("unknown_verb", "unknown verb `%s`: it is an extension that this program does not have, and nothing is ever downloaded to run one", name).
			With("verb", name)
	}
	var known []string
	for _, v := range pages.Verbs {
		known = append(known, v.Name)
	}
	return fault.Input("unknown_verb", "unknown verb `%s`; a step is one of: %s", name, strings.Join(known, ", ")).With("verb", name)
}
