package session

import (
	"cmp"
	"context"

	"github.com/hesod/hesod/internal/verb"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/session/journal"
)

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
