package session

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/verb"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/session/journal"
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

// follow carries out a plan up to its first failure.
func (s *Session) follow(ctx context.Context, steps []*step) error {
	for _, st := range steps {
		if err := s.checkJournal(); err != nil {
			return err
		}
		s.guest = st.guest
		entry := s.do(ctx, *st)
		if err := cmp.Or(ctx.Err(), s.save(entry), s.report(entry)); err != nil {
			return err
		}
		if _, err := s.saveDownloads(ctx, entry.Result); err != nil {
			return err
		}
		s.show(ctx, *st, entry)
		if failureOf(entry) != nil && !st.params.Shared().MayFail {
			break
		}
	}
	return nil
}

// Course is a plan to carry out live, in a new session.
type Course struct {
	Plan    []plat.Action
	Options Options
	// Timeout, if given, bounds the requests of each step that has none of its own.
	Timeout *verb.Millis
	// GuestSteps were chosen by a [Guest], and reach no more now than they could then.
	GuestSteps []int
}

// Stamp follows a course and gives its plat, once sign has finished it. The plat has an "error" if a step failed.
func (m *Manager) Stamp(ctx context.Context, course Course, sign func(*plat.Plat) error) (stamped *plat.Plat, err error) {
	if course.Plan, err = withoutFalseKeys(course.Plan); err != nil {
		return nil, err
	}
	err = m.carryOut(ctx, course, func(*journal.Options) {}, func(s *Session) (err error) {
		if stamped, err = s.stamp(ctx, course.Plan); err == nil {
			err = sign(stamped)
		}
		if err == nil {
			s.closingPlat = signedHash(stamped)
		}
		return err
	})
	return stamped, err
}

// carryOut follows a course in a session whose options adjust sees first, and hands that session to finish.
func (m *Manager) carryOut(ctx context.Context, course Course, adjust func(*journal.Options), finish func(*Session) error) error {
	steps, err := readPlan(course.Plan)
	if err != nil {
		return err
	}
	for _, st := range steps {
		if shared := st.params.Shared(); shared.Timeout == nil && st.verb.Name != "wait" {
			shared.Timeout = course.Timeout
		}
	}
	for _, index := range course.GuestSteps {
		if index >= 0 && index < len(steps) {
			steps[index].guest = true
		}
	}
	if err := m.supply(steps...); err != nil {
		return err
	}
	s, err := m.newLiveSession(course.Options)
	if err != nil {
		return err
	}
	defer s.release()
	adjust(&s.options)
	if err := s.observe(Subject{}); err != nil {
		return err
	}
	warn(ctx, s.warnings)
	if err = s.follow(ctx, steps); err == nil {
		err = finish(s)
	}
	return cmp.Or(err, s.endRecord())
}

// Replay carries out a recording's plan without the network, and gives the plat of that, not yet hashed or signed.
func (m *Manager) Replay(ctx context.Context, recording *journal.Recording) (*plat.Plat, error) {
	return m.replayFrom(ctx, recording, newReplay(recording))
}

func (m *Manager) replayFrom(ctx context.Context, recording *journal.Recording, w *replay) (*plat.Plat, error) {
	steps, err := readPlan(recording.Plan)
	if err != nil {
		return nil, err
	}
	for i := range min(len(steps), len(recording.Steps)) {
		steps[i].secrets = recording.Steps[i].Secrets
	}
	s := m.newSession(recording.Options, w)
	defer s.release()
	if err := s.follow(ctx, steps); err != nil {
		return nil, err
	}
	replayed, err := s.account(recording.Plan)
	if err != nil {
		return nil, err
	}
	return s.plat(replayed, recording.Source)
}
