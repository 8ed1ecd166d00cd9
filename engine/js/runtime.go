// Package js is the JavaScript language as a browser has it, on goja. It knows
// nothing of documents, networks, files or the wall clock: time and randomness
// come from [Options], and the text of modules from a [Loader].
//
// What goja lacks is supplied from two sides. Package syntax rewrites a script
// as it compiles it, and package builtin adds to the standard library; rewritten
// code finds its helpers on one hidden object. Modules are fetched, linked and
// evaluated here, as ECMA-262 has it.
//
// # Turns
//
// goja drains its queue of promise jobs whenever a call from Go returns with no
// JavaScript left on the stack: after RunProgram, after a goja.Callable, and
// inside the resolve and reject functions of NewPromise. Go code that calls two
// of those would see microtasks run between them. [Runtime.Enter] keeps a frame
// on the stack so that they run once, at its end. Every method here that runs
// script is a turn of its own, or a part of the turn that called it.
//
// An interrupt discards the queued jobs. Inside a turn, its jobs included, a
// stack overflow is a RangeError that script can catch.
//
// A Runtime belongs to one goroutine. Compiled code is shared by all of them.
package js

import (
	"math/rand/v2"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"

	"github.com/hesod/hesod/engine/js/builtin"
	"github.com/hesod/hesod/engine/js/importmap"
	"github.com/hesod/hesod/engine/js/native"
)

// maxCallDepth is about what V8 allows a small function.
const maxCallDepth = 10000

// goja reads time.Local for every Date and has no setting for it.
func init() { time.Local = time.UTC }

// Options are the two ways in which the language itself sees the outside.
type Options struct {
	// Now is the clock of Date. Without it the time is always the Unix epoch.
	Now func() time.Time
	// Random is Math.random. Without it the sequence is the same in every Runtime.
	Random func() float64
}

// Runtime is one global scope with its job queue and its modules.
type Runtime struct {
	VM *goja.Runtime

	kit          kit
	entering     func()
	turns        int // calls of Enter in progress
	held         []func()
	jobs         *[]func()
	afterJobs    []func()
	rejections   rejections
	builtins     *builtin.Builtins
	consoleNames map[string]bool // the global let bindings that Evaluate made

	loader       Loader
	importMap    importmap.Map
	modules      map[moduleKey]*fetch
	asyncModules int // how many modules have started to evaluate asynchronously
}

// New returns an empty global scope.
func New(options Options) *Runtime {
	r := &Runtime{VM: goja.New()}
	if options.Now == nil {
		options.Now = func() time.Time { return time.Unix(0, 0) }
	}
	if options.Random == nil {
		options.Random = rand.New(rand.NewPCG(0, 0)).Float64
	}
	r.VM.SetTimeSource(options.Now)
	r.VM.SetRandSource(options.Random)
	r.VM.SetParserOptions(parser.WithDisableSourceMaps)
	r.VM.SetMaxCallStackSize(maxCallDepth)
	r.VM.SetPromiseRejectionTracker(r.rejections.track)
	// Left to itself, goja runs its jobs on an empty stack, where an overflow cannot be caught.
	r.jobs = native.Private[[]func()](r.VM, "jobQueue")
	r.loadKit()
	r.builtins = builtin.Install(r.VM, options.Now)
	return r
}
