package journal

import (
	"errors"
	"slices"

	"github.com/hesod/hesod/internal/fault"
)

// Entry is a step or a snapshot, and where it starts.
type Entry struct {
	Position int64
	Step     *Step
	// Unfinished says that the process ended during the step.
	Unfinished bool
	Snapshot   *Snapshot
}

// frameAt reads a frame, whose checksums say that it is whole but not that it makes sense.
func (l *Log) frameAt(at int64) (f frame, next int64, err error) {
	next, err = readFrame(l, at, l.Size(), &f)
	isStep, isSnapshot := f.Step != nil && f.Snapshot == nil, f.Step == nil && f.Snapshot != nil && !f.Continues && !f.Unfinished
	if err == nil && !isStep && !isSnapshot {
		err = fault.New("session_corrupt", "the session's journal has neither a step nor a snapshot at byte %d", at)
	}
	return f, next, err
}

// read gives the entry at a position, and where the next one starts.
func (l *Log) read(at int64) (entry Entry, next int64, err error) {
	first, next, err := l.frameAt(at)
	if err != nil {
		return entry, 0, err
	}
	entry = Entry{at, first.Step, first.Unfinished, first.Snapshot}
	for entry.Unfinished {
		more, end, err := l.frameAt(next)
		if errors.Is(err, errTorn) || err == nil && !more.Continues {
			break
		} else if err != nil {
			return entry, 0, err
		}
		more.Step.Events = append(entry.Step.Events, more.Step.Events...)
		entry.Step, entry.Unfinished, next = more.Step, more.Unfinished, end
	}
	return entry, next, nil
}

// Step gives the step that Append put at a position.
func (l *Log) Step(position int64) (*Step, error) {
	if l.held != nil {
		return l.held.steps[position], nil
	}
	entry, _, err := l.read(position)
	if err == nil && entry.Step == nil {
		err = fault.New("session_corrupt", "the session's journal has no step at byte %d", position)
	}
	return entry.Step, err
}

// Steps gives every finished step.
func (l *Log) Steps() ([]*Step, error) {
	if l.held != nil {
		return slices.Clone(l.held.steps), nil
	}
	steps, _, err := l.steps(0, true)
	return steps, err
}

// StepsFrom gives the finished steps from a position on, with no result but the last's, and that step's position.
func (l *Log) StepsFrom(position int64) (steps []*Step, last int64, err error) {
	return l.steps(position, false)
}

func (l *Log) steps(at int64, allResults bool) (steps []*Step, last int64, err error) {
	for at < l.Size() {
		var entry Entry
		if entry, at, err = l.read(at); err != nil {
			return nil, 0, err
		}
		if entry.Step == nil || entry.Unfinished {
			continue
		}
		if len(steps) > 0 && !allResults {
			steps[len(steps)-1].Result = nil
		}
		steps, last = append(steps, entry.Step), entry.Position
	}
	return steps, last, nil
}
