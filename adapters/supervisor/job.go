package supervisor

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/hesod/hesod/adapters"
	"github.com/hesod/hesod/adapters/internal/environ"
	"github.com/hesod/hesod/adapters/proctree"
	"github.com/hesod/hesod/adapters/profile"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/home"
)

// The timeouts of a job that names none. Engines print nothing through minutes
// of retries, and some print nothing for as long as a build or a test suite runs.
const (
	DefaultInactivityTimeout = 30 * time.Minute
	DefaultTimeout           = 24 * time.Hour
	// Never turns a timeout off.
	Never time.Duration = -1
)

// Job is one run to make. Only Engine and Prompt are needed.
type Job struct {
	Engine string
	// Request's Dir may be relative, or empty for the working directory.
	adapters.Request
	Profile *profile.Profile
	// InactivityTimeout bounds a silence on standard output, and Timeout the whole run.
	InactivityTimeout, Timeout time.Duration
	// EventsPath names a new file in which to keep the events, as JSON Lines, after the run is forgotten.
	EventsPath string
	// Stdout gets the engine's own lines as they come. Stderr gets its standard error, and what preflights print.
	// The run waits for them.
	Stdout, Stderr io.Writer

	// Edit may change each event before it is stored. The event is its own only until it returns.
	Edit func(*adapters.Event)
	// Ended runs once, when every process has ended and the last event is stored, and may change the
	// exit before anyone hears of it. The exit's text, error and stderr have not been through Edit.
	Ended func(*Run, *Exit)
	// Note is the caller's own, to be had again from [Run.Job].
	Note any
}

// Profile finds a launch profile as this supervisor's environment has it.
func (s *Supervisor) Profile(name string) (*profile.Profile, error) {
	return profile.Find(name, s.environ())
}

// prepare makes every check that needs no process, and fills in the run.
func (s *Supervisor) prepare(job Job, r *Run) (_ *launch, err error) {
	engine := adapters.Find(job.Engine)
	if engine == nil {
		return nil, unknownEngine(job.Engine)
	}
	p := cmp.Or(job.Profile, &profile.Profile{Engine: job.Engine})
	if p.Engine != job.Engine {
		return nil, fault.Input("invalid_profile", "profile `%s` is for %s, not %s", p.Name, p.Engine, job.Engine)
	}
	if job.Dir, err = workingDirectory(job.Dir); err != nil {
		return nil, err
	}
	job.Permissions = cmp.Or(job.Permissions, adapters.ReadOnly)
	job.InactivityTimeout, job.Timeout = cmp.Or(job.InactivityTimeout, DefaultInactivityTimeout), cmp.Or(job.Timeout, DefaultTimeout)

	l := &launch{Run: r, program: p.Command, preflight: p.Preflight}
	l.setting.Env = environ.With(p.Apply(s.environ()), "PWD", job.Dir)
	if len(l.program) == 0 {
		l.program = []string{engine.Name}
	}
	if l.setting.State, err = s.stateFolder(engine.Name); err != nil {
		return nil, err
	}
	if l.setting.Scratch, err = os.MkdirTemp("", "hesod-run-"); err != nil {
		return nil, unwritable(err)
	}
	defer func() {
		if err != nil {
			_ = os.RemoveAll(l.setting.Scratch) // the first error matters more
		}
	}()
	if l.plan, err = engine.Prepare(job.Request, l.setting); err != nil {
		return nil, err
	}
	// A preflight may be what installs the program.
	if _, err := proctree.LookPath(l.program[0], l.plan.Env, job.Dir); err != nil && len(l.preflight) == 0 {
		return nil, fault.New("engine_not_installed", "%s is not installed: %v", engine.Name, err)
	}
	r.job = job
	r.log, err = newEventLog(job.EventsPath)
	return l, err
}

func unknownEngine(name string) error {
	var names []string
	for _, e := range adapters.Engines() {
		names = append(names, e.Name)
	}
	return fault.Input("unknown_engine", "there is no engine `%.64s`; the engines are %s", name, strings.Join(names, ", "))
}

// workingDirectory resolves links, since engines file their sessions under the real path.
func workingDirectory(given string) (string, error) {
	dir, err := filepath.Abs(given)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir + string(filepath.Separator))
	}
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = inPath.Err
	}
	if err != nil {
		return "", fault.Input(fault.InvalidArgument, "`cwd`: cannot work in %.200s: %v", given, err)
	}
	return dir, nil
}

func (s *Supervisor) stateFolder(engine string) (dir string, err error) {
	if dir = s.config.Home; dir == "" {
		if dir, err = home.Dir(); err != nil {
			return "", err
		}
	}
	dir = filepath.Join(dir, "agents", engine)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", unwritable(err)
	}
	return filepath.Abs(dir)
}

func unwritable(err error) *fault.Error {
	return fault.New(StorageFailed, "cannot store the run: %v", err)
}
