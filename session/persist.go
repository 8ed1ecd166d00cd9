package session

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/filelock"
	"github.com/hesod/hesod/internal/home"
	"github.com/hesod/hesod/session/journal"
	"github.com/hesod/hesod/session/pages"
)

const (
	idLength       = len("s") + 16
	sessionsFolder = "sessions"
	journalSuffix  = ".journal"
	lockRetry      = 10 * time.Millisecond
)

// inHome gives the path of a name in the state folder.
func (m *Manager) inHome(name string) (path string, err error) {
	dir := m.config.Home
	if dir == "" {
		dir, err = home.Dir()
	}
	return filepath.Join(dir, name), err
}

// pathOf is the file of the session with this name, or if it has none, this id. No name can choose where that is.
func (m *Manager) pathOf(key string) (string, error) {
	folder, err := m.inHome(sessionsFolder)
	sum := sha256.Sum256([]byte(key))
	return filepath.Join(folder, hex.EncodeToString(sum[:16])+journalSuffix), err
}

// stored gives the headers of the persisted sessions that can be read, by path.
func (m *Manager) stored() map[string]journal.Header {
	headers := map[string]journal.Header{}
	if folder, err := m.inHome(sessionsFolder); err == nil {
		entries, _ := os.ReadDir(folder) // with no folder there are no sessions
		for _, entry := range entries {
			path := filepath.Join(folder, entry.Name())
			if header, err := journal.ReadHeader(path); err == nil && filepath.Ext(path) == journalSuffix {
				headers[path] = header
			}
		}
	}
	return headers
}

// findStored gives a session that is only on disk, by its name or id, or nil.
func (m *Manager) findStored(key string) *Session {
	path, err := m.pathOf(key)
	if err != nil {
		return nil
	}
	header, err := journal.ReadHeader(path)
	switch {
	case err == nil:
		return &Session{manager: m, queue: &queue{}, id: header.ID, name: header.Name, path: path}
	case !errors.Is(err, fs.ErrNotExist):
		// Its calls will say what is wrong, and session.close can delete it.
		return &Session{manager: m, queue: &queue{}, id: key, path: path}
	case len(key) != idLength:
		return nil // a name was the only other way to find one
	}
	for path, header := range m.stored() {
		if header.ID == key {
			return &Session{manager: m, queue: &queue{}, id: header.ID, name: header.Name, path: path}
		}
	}
	return nil
}

// create gives a new session its file.
func (s *Session) create(policy journal.Policy) (err error) {
	log, err := journal.Create(s.path, journal.Header{ID: s.id, Name: s.name, Options: s.options, Policy: policy})
	if errors.Is(err, fs.ErrExist) {
		return nameTaken(s.name)
	} else if err == nil {
		s.log = log
	}
	return err
}

// load brings a persisted session into memory. Its pages are made again when they are called.
func (s *Session) load(ctx context.Context) error {
	log, header, entries, err := s.open(ctx)
	if err != nil {
		return err
	}
	s.profile = newProfile(header.Options, nil, log)
	for _, entry := range entries {
		switch {
		case entry.Snapshot != nil:
			s.restore(entry.Snapshot)
		case !entry.Unfinished:
			s.absorb(entry.Step, entry.Position)
		}
	}
	if last := len(entries) - 1; last >= 0 && entries[last].Unfinished {
		if err := s.salvage(entries[last].Step); err != nil {
			s.release()
			return err
		}
	}
	s.goLive(header.Policy)
	return nil
}

// open waits as long as it is configured to for another process to let go of the session.
func (s *Session) open(ctx context.Context) (*journal.Log, journal.Header, []journal.Entry, error) {
	for deadline := time.Now().Add(s.manager.config.LockPatience); ; time.Sleep(lockRetry) {
		log, header, entries, err := journal.Open(s.path)
		switch held := errors.Is(err, filelock.ErrHeld); {
		case held && time.Now().Before(deadline) && ctx.Err() == nil:
			continue
		case held:
			err = fault.New("session_locked", "session `%s` is in use by another hesod process", s.key())
		case errors.Is(err, fs.ErrNotExist):
			s.manager.forget(s)
			err = notFound(s.key())
		}
		return log, header, entries, err
	}
}

// save makes a step last, before it is answered. Only one that sent or wrote something waits for the disk.
func (s *Session) save(entry *journal.Step) error {
	if err := s.log.Flush(leavesTrace(entry)); err != nil {
		failure := fault.From(err).With("outcome", "not_saved")
		failure.Message += "; the call was carried out, and will be saved before the next one runs"
		return failure
	}
	if s.log.NeedsSnapshot() {
		_ = s.log.Save(s.snapshot()) // the step is safe without it, and the next call reports a full disk
	}
	return nil
}

// salvage finishes a step that had sent a request when its process ended. Nobody
// can know what came of that, and the page would only send it again, so the
// step ends as if its script had been cut off.
func (s *Session) salvage(unfinished *journal.Step) error {
	st, err := readStep(unfinished.Action)
	if err != nil {
		return err
	}
	s.world, st.secrets = &wreck{step: unfinished}, unfinished.Secrets
	s.do(context.Background(), st)
	return s.log.Flush(true)
}

// wreck is the world of a step that is being salvaged. It runs nothing, so it needs no network.
type wreck struct {
	world
	step *journal.Step
}

func (w *wreck) begin() (at int64, entropy []byte) { return w.step.At, w.step.Entropy }

func (w *wreck) perform(_ context.Context, g *group, _ timeouts) pages.Reply {
	for _, event := range w.step.Events {
		if event.Wrote != nil {
			g.write(*event.Wrote)
			continue
		}
		g.note(event)
		if event.Sent != nil {
			g.session.Requests++
		} else if event.Woke != nil {
			g.session.learn(event.Woke)
		}
	}
	g.entry.Awaits, g.Flights = w.step.Awaits, nil
	return g.cutOff(fault.New("outcome_unknown", "hesod stopped during `%s`, after a request was sent, so its outcome is unknown", w.step.Action.Verb))
}
