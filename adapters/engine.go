// Package adapters runs coding-agent CLIs and reports what they do as one kind of [Event].
//
// An [Engine] knows one CLI: how to launch it for a [Request], and how to read
// its stream. It does no more than that, so each is one file. A [Stream] turns
// an engine's lines into numbered events and an [Outcome].
package adapters

import (
	"os"
	"slices"
	"strings"

	"github.com/hesod/hesod/internal/fault"
)

// Codes of the requests that an engine refuses.
const (
	// PermissionsUnsupported has the level that the engine needs as its detail "needs".
	PermissionsUnsupported = "permissions_unsupported"
	OptionUnsupported      = "option_unsupported"
)

// Permissions is how much an agent may do unasked.
type Permissions string

// The levels of permission, from least to most.
const (
	ReadOnly Permissions = "read-only"
	Edit     Permissions = "edit"
	Full     Permissions = "full"
)

// Request is what an agent is asked to do.
type Request struct {
	Prompt string
	// Dir is the absolute path of the working directory.
	Dir      string
	Model    string
	MaxTurns int
	// Resume is the continuation id of an earlier run; Continue asks for the latest.
	Resume   string
	Continue bool
	// Permissions is ReadOnly if it is empty.
	Permissions Permissions
	// Fragments asks for the pieces of messages as well as the whole ones.
	Fragments bool
	// Server, if set, is given to the agent for this run with all its tools approved.
	Server *MCPServer
}

// MCPServer is a stdio MCP server.
type MCPServer struct {
	Name    string
	Command string
	Args    []string
	// Env may hold a token, so its values are never put on a command line.
	Env map[string]string
}

// Setting is what a launch may draw on.
type Setting struct {
	// Env is the child's environment so far, as NAME=VALUE.
	Env []string
	// Scratch is a private folder that lasts as long as the run.
	Scratch string
	// State is a private folder that lasts from one run of this engine to the next.
	State string
}

// Launch is how to start an engine. Args follow the program's name, or a profile's command.
type Launch struct {
	Args []string
	// Env is the child's whole environment.
	Env   []string
	Stdin string
	// Stream reads what this launch prints.
	Stream *Stream
}

// Engine is one agent CLI.
type Engine struct {
	// Name is also its program's name.
	Name string

	// limitsTurns says that launch acts on Request.MaxTurns.
	limitsTurns bool
	// launch fills in the command line for a checked request, and gives the parser of its output.
	launch func(*launcher) (parser, error)
}

var engines []*Engine

// register is called by each engine's file.
func register(e *Engine) { engines = append(engines, e) }

// Engines lists the engines by name.
func Engines() []*Engine {
	return slices.SortedFunc(slices.Values(engines), func(a, b *Engine) int { return strings.Compare(a.Name, b.Name) })
}

// Find gives the engine of that name, or nil.
func Find(name string) *Engine {
	for _, e := range engines {
		if e.Name == name {
			return e
		}
	}
	return nil
}

// Prepare says how to launch the engine, or refuses a request that it cannot carry out safely.
func (e *Engine) Prepare(r Request, s Setting) (*Launch, error) {
	if r.Permissions == "" {
		r.Permissions = ReadOnly
	}
	if err := r.check(); err != nil {
		return nil, err
	}
	l := &launcher{Request: r, Setting: s, engine: e.Name, stdin: r.Prompt}
	// Some engines believe PWD over their real directory.
	l.setenv("PWD", r.Dir)
	if r.Permissions != Full {
		// Engines take `git status` for harmless, but a repository's own settings can make it run a program.
		l.setGitConfig("core.fsmonitor", "false")
		l.setGitConfig("core.hooksPath", os.DevNull)
	}
	p, err := e.launch(l)
	if err != nil {
		return nil, err
	}
	if r.MaxTurns > 0 && !e.limitsTurns {
		l.notices = append(l.notices, e.Name+" has no limit on turns, so max_turns is not applied")
	}
	return &Launch{Args: l.args, Env: l.Env, Stdin: l.stdin, Stream: newStream(l, p)}, nil
}

func (r *Request) check() error {
	switch {
	case r.Permissions != ReadOnly && r.Permissions != Edit && r.Permissions != Full:
		return fault.Input(fault.InvalidArgument, "permissions must be read-only, edit or full, not %q", r.Permissions)
	case strings.TrimSpace(r.Prompt) == "":
		return fault.Input(fault.MissingArg, "the prompt is empty")
	case r.MaxTurns < 0:
		return fault.Input(fault.InvalidArgument, "max_turns cannot be negative")
	case strings.ContainsRune(r.Model+r.Resume+r.Dir, 0):
		return fault.Input(fault.InvalidArgument, "a model, resume id or directory cannot hold a NUL character")
	case r.Resume != "" && r.Continue:
		return fault.New(fault.InvalidArgument, "resume and continue cannot be used together")
	case r.Server != nil && (r.Server.Name == "" || strings.Trim(r.Server.Name, "abcdefghijklmnopqrstuvwxyz0123456789") != ""):
		// Engines join it to a tool's name with "_" or "-", and read it as a pattern.
		return fault.Input(fault.InvalidArgument, "an MCP server's name must be lower-case letters and digits, not %q", r.Server.Name)
	}
	return nil
}
