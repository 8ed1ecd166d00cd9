package session

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/session/journal"
)

// stopPatience is how long a manager that is stopping waits for the last calls of observed sessions.
const stopPatience = 5 * time.Second

// Receipting asks for a lasting record of a session's steps.
type Receipting struct {
	Receipts    string `json:"action_receipts,omitempty" file:"" help:"Write a chained, signed ActionReceipt for each step to this new file."`
	ReceiptsKey string `json:"action_receipts_key,omitempty" file:"" help:"Path of the key that signs those receipts, created if missing (default: key, where there is one, or else the identity key)."`
}

// DefaultKey lets the key that signs a verb's plat sign its receipts too, unless they have their own.
func (r *Receipting) DefaultKey(path string) {
	if r.Receipts != "" {
		r.ReceiptsKey = cmp.Or(r.ReceiptsKey, path)
	}
}

// Observer keeps that record. It is called by one goroutine at a time.
type Observer interface {
	// Reached is the number of the last step that the record has.
	Reached() int
	// Check says why the record could take no step now, if that is known beforehand.
	Check() error
	// Step returns once the step is on disk. After an error the record is as it was.
	Step(Observation) error
	// Stamped records that a verb has made a signed plat of the steps so far.
	Stamped(verb, platHash string) error
	// End marks the record as complete, and names the plat of all of it unless that is "".
	End(platHash string) error
	// Release lets go of the record, complete or not.
	Release()
}

// Subject is a session, as its observer knows it.
type Subject struct {
	Receipting
	ID string
	// Resumed says that the record was begun earlier, perhaps by another process.
	Resumed bool
	// Parent is the session that a new one is a fork of, and Steps how many it inherits.
	Parent string
	Steps  int
}

// Observe opens the record of a session. A note, if there is one, is for the caller.
type Observe func(Subject) (observer Observer, note string, err error)

// resolve gives paths that mean the same to a later process in another folder.
func (r Receipting) resolve() (to journal.Receipts, err error) {
	if r.Receipts == "" && r.ReceiptsKey != "" {
		return to, fault.Input(fault.MissingArg, "`action_receipts_key` needs `action_receipts`")
	}
	if r.Receipts == "-" {
		return to, fault.Input(fault.InvalidArgument, "`action_receipts` is the path of a new file, and cannot be standard output")
	}
	if r.Receipts != "" {
		to.Path, err = filepath.Abs(r.Receipts)
	}
	if r.ReceiptsKey != "" && err == nil {
		to.Key, err = filepath.Abs(r.ReceiptsKey)
	}
	return to, err
}

// observe opens the session's record, if it asked for one.
func (s *Session) observe(subject Subject) error {
	to, open := s.options.Receipts, s.manager.config.Observe
	if to.Path == "" {
		return nil
	}
	if open == nil {
		return fault.Input(fault.InvalidArgument, "this program writes no receipts")
	}
	subject.Receipting, subject.Steps = Receipting{to.Path, to.Key}, s.Steps
	subject.ID = cmp.Or(s.id, newID()) // a plan's session has no id
	observer, note, err := open(subject)
	if err != nil {
		return err
	}
	s.observer = observer
	if note != "" {
		s.warnings = append(s.warnings, note)
	}
	return nil
}

// catchUp tells the observer of the steps that a crash or a failed write kept from it.
func (s *Session) catchUp() error {
	if s.observer == nil {
		if err := s.observe(Subject{Resumed: true}); err != nil || s.observer == nil {
			return err
		}
	}
	reached := s.observer.Reached()
	if reached >= s.Steps {
		return nil
	}
	history, err := s.history()
	for _, entry := range history {
		if err == nil && entry.After.Steps > reached {
			err = s.observer.Step(s.observation(entry))
		}
	}
	return err
}

// readyRecord keeps a step from running unless its receipt can be expected to be written.
func (s *Session) readyRecord() error {
	if err := s.catchUp(); err != nil || s.observer == nil {
		return err
	}
	if err := s.observer.Check(); err != nil {
		s.dropObserver()
		return err
	}
	return nil
}

// dropObserver makes a session open its record anew, in case the file is put right. A plan's session just fails.
func (s *Session) dropObserver() {
	if s.id != "" {
		s.observer.Release()
		s.observer = nil
	}
}

// report tells the observer of the step that was just carried out.
func (s *Session) report(entry *journal.Step) error {
	if s.observer == nil {
		return nil
	}
	if err := s.observer.Step(s.observation(entry)); err != nil {
		s.dropObserver()
		failure := fault.From(err).With("outcome", "no_receipt")
		failure.Message += "; the call was carried out, and no other will be until its receipt is written"
		return failure
	}
	return nil
}

// signedHash is "" for a plat that was left unsigned: a receipt would vouch for it all the same.
func signedHash(p *plat.Plat) string {
	if !p.Has("sig") {
		return ""
	}
	return p.StatedHash()
}

// reportStamp ties a finished plat to the record. Its hash is of what has no secret, so it may be told.
func (s *Session) reportStamp(verb string, p *plat.Plat) error {
	if signedHash(p) == "" {
		return nil
	}
	if err := s.readyRecord(); err != nil || s.observer == nil {
		return err
	}
	return s.observer.Stamped(verb, signedHash(p))
}

// endRecord completes the session's record, if it has one.
func (s *Session) endRecord() error {
	if err := s.catchUp(); err != nil || s.observer == nil {
		return err
	}
	return s.observer.End(s.closingPlat)
}

// endObserved completes the records of the sessions that end with this process.
func (m *Manager) endObserved() {
	m.mu.Lock()
	sessions := slices.Clone(m.sessions)
	m.mu.Unlock()
	log, done := cmp.Or(m.config.Log, zap.NewNop()), make(chan struct{})
	var ending sync.WaitGroup
	for _, s := range sessions {
		if !s.observed || s.path != "" {
			continue
		}
		job := s.queue.admit(context.Background(), func() (any, error) { return nil, s.end(context.Background()) })
		ending.Go(func() {
			if _, err := job(); err != nil {
				log.Error("a chain of receipts is left unfinished", zap.String("session_id", s.id), zap.Error(err))
			}
		})
	}
	go func() {
		ending.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(stopPatience):
		log.Error("a chain of receipts is left unfinished: its session's last call did not end")
	}
}
