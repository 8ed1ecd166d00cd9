package supervisor

import (
	"bytes"
	"context"
	"errors"
	"iter"
	"time"

	"github.com/hesod/hesod/adapters"
	"github.com/hesod/hesod/internal/fault"
)

// Status is how far a run has come.
type Status string

// The statuses. Only a run whose engine reported success and exited with 0 is Completed.
const (
	Running   Status = "running"
	Completed Status = "completed"
	Failed    Status = "failed"
	Cancelled Status = "cancelled"
	TimedOut  Status = "timed_out"
)

// Exit is how a run ended.
type Exit struct {
	RunID          string            `json:"run_id" help:"The run."`
	Status         Status            `json:"status" help:"completed, failed, cancelled or timed_out."`
	ExitCode       int               `json:"exit_code" help:"The engine's, or a failed preflight's: 128 plus the number of a signal that killed it, and -1 if it never ran."`
	Text           string            `json:"text" help:"The last assistant message."`
	ContinuationID string            `json:"continuation_id,omitempty" help:"What to pass as resume."`
	Usage          adapters.Tokens   `json:"usage" help:"The tokens that this run used."`
	Error          *adapters.Failure `json:"error,omitempty" help:"Why the run did not complete."`
	Stderr         string            `json:"stderr,omitempty" help:"The last 16 KiB of standard error."`
	EventCount     int               `json:"event_count" help:"How many events the run had."`
	DurationMs     int64             `json:"duration_ms" help:"From the start until the last process had ended."`
}

// Run is one launch of an engine. Its methods may be called from any goroutine.
type Run struct {
	ID      string
	Started time.Time

	supervisor *Supervisor
	job        Job
	log        *eventLog
	stop       context.CancelCauseFunc
	// exit is set before done is closed.
	exit *Exit
	done chan struct{}
	// expiry is guarded by the supervisor's lock.
	expiry *time.Timer
}

// Job is what was asked for, with the defaults filled in.
func (r *Run) Job() Job { return r.job }

// EventCount is how many events are stored so far.
func (r *Run) EventCount() int { return r.log.view().count }

// Cancel asks the run to end, and does not wait. It does nothing to a run that has ended.
func (r *Run) Cancel() { r.stop(fault.New(fault.Cancelled, "the run was cancelled")) }

// Done is closed once the exit is known.
func (r *Run) Done() <-chan struct{} { return r.done }

// Wait gives the exit, once there is one. Callers must not change it.
func (r *Run) Wait() *Exit {
	<-r.done
	return r.exit
}

// Exit is nil while the run goes on.
func (r *Run) Exit() *Exit {
	select {
	case <-r.done:
		return r.exit
	default:
		return nil
	}
}

func (r *Run) finish(exit *Exit) {
	r.stop(nil)
	r.log.end()
	exit.RunID, exit.EventCount, exit.DurationMs = r.ID, r.EventCount(), time.Since(r.Started).Milliseconds()
	if r.job.Ended != nil {
		r.job.Ended(r, exit)
	}
	r.exit = exit
	r.supervisor.retire(r)
	close(r.done)
}

// Reader is a claim on a run's events: they stay readable until Close, even if the run is forgotten.
type Reader struct {
	run     *Run
	counted bool
}

// Open makes a reader, unless the run has been forgotten.
func (r *Run) Open() (*Reader, error) {
	s := r.supervisor
	s.mu.Lock()
	defer s.mu.Unlock()
	if !r.log.hold() {
		return nil, notFound(r.ID)
	}
	if !s.closed {
		s.reading.Add(1)
	}
	return &Reader{run: r, counted: !s.closed}, nil
}

// Close must be called once.
func (r *Reader) Close() {
	if r.run.log.release(); r.counted {
		r.run.supervisor.reading.Done()
	}
}

// Follow passes on the events from a sequence number, as they come, and returns after the last.
// Each call of use gets all that are waiting, up to a buffer's worth, as whole JSON Lines that it must not keep.
func (r *Reader) Follow(ctx context.Context, from int, use func(lines []byte) error) error {
	return r.run.log.follow(ctx, from, use)
}

var errEnough = errors.New("the reader has stopped")

// Events gives the events from a sequence number, as they come, until the last or an error.
func (r *Run) Events(ctx context.Context, from int) iter.Seq2[*adapters.Event, error] {
	return func(yield func(*adapters.Event, error) bool) {
		reader, err := r.Open()
		if err == nil {
			defer reader.Close()
			err = reader.Follow(ctx, from, func(lines []byte) error { return decodeEach(lines, yield) })
		}
		if err != nil && !errors.Is(err, errEnough) {
			yield(nil, err)
		}
	}
}

func decodeEach(lines []byte, yield func(*adapters.Event, error) bool) error {
	for line := range bytes.Lines(lines) {
		event, err := adapters.ParseEvent(string(line))
		if err != nil {
			return err
		}
		if !yield(event, nil) {
			return errEnough
		}
	}
	return nil
}
