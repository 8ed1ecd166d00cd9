// Package window is what the HTML standard calls browsing: tabs, their
// history, navigation, and the loading of a document with its scripts and
// style sheets.
//
// A [Group] is a tab and the windows that it opened, on one event loop. Each
// [Tab] is a [Frame], as is the inside of each iframe. A frame shows one
// [Window] at a time, and each Window has one document, with its own origin,
// tasks and requests, which end together with those of the frames in it. A
// window starts JavaScript only when there is script to run; the interfaces
// that script then sees are declared under engine/webapi.
package window

import (
	"bytes"
	"slices"
	"sync"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/engine/loop"
	"github.com/hesod/hesod/internal/limits"
	"github.com/hesod/hesod/internal/weaklist"
)

// Options are fixed for a group's life.
type Options struct {
	// Now is where the clock starts, in Unix milliseconds.
	Now int64
	// Seed and Stream choose the sequence of Math.random. Groups of one session differ in Stream.
	Seed   uint64
	Stream uint32
	// Entropy is the 32-byte key from which crypto draws. Without it, crypto follows the seed.
	Entropy   []byte
	UserAgent string
	NoScripts bool
	// Limits holds those that pages can see, such as [limits.Frames].
	Limits limits.Set
	// InlineScriptsOnly and SkipCORS make pages load as they did in heso.
	InlineScriptsOnly, SkipCORS bool
}

// Group is a set of tabs that share an event loop.
type Group struct {
	Options
	Host   host.Host
	Loop   *loop.Loop
	Random *Random
	// Tabs are the open ones, oldest first.
	Tabs []*Tab
	// Effects is what has happened since the call began.
	Effects Effects
	// OnCheckpoint, if set, is given each checkpoint.
	OnCheckpoint func(*Checkpoint)
	// MayInject, if set, decides whether the caller's scripts run in a window.
	MayInject func(*Window) bool

	storage map[string]*area

	mu sync.Mutex
	// runtimes are held weakly: one whose window is gone can run for as long as another has a function of it.
	runtimes    weaklist.List[goja.Runtime]
	interrupted error

	shared, cached map[any]any
}

// NewGroup makes a group with no tabs.
func NewGroup(h host.Host, options Options) *Group {
	g := &Group{Options: options, Host: h, Loop: loop.New(h, options.Now), storage: map[string]*area{}}
	g.Random = newRandom(options)
	g.Loop.AfterTask = func() {
		for _, tab := range g.Tabs {
			tab.Window.reportRejections()
		}
	}
	return g
}

// Rekey makes crypto draw from this key, unless it already does.
func (g *Group) Rekey(entropy []byte) {
	if !bytes.Equal(entropy, g.Entropy) {
		g.Entropy, g.Random.secret = entropy, keystream{key: entropy, nonce: g.Random.secret.nonce}
	}
}

// Loading reports whether any tab is between a navigation's start and its document being ready.
func (g *Group) Loading() bool { return slices.ContainsFunc(g.Tabs, (*Tab).Loading) }

// Interrupt ends whatever script runs, now or later, until it is called with
// nil. It alone may be called from any goroutine. The script's Go caller panics
// with a *goja.InterruptedError, after which the group is beyond use.
func (g *Group) Interrupt(reason error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.interrupted = reason
	for vm := range g.runtimes.All() {
		if reason == nil {
			vm.ClearInterrupt()
		} else {
			vm.Interrupt(reason)
		}
	}
}

func (g *Group) addRuntime(vm *goja.Runtime) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.runtimes.Add(vm)
	if g.interrupted != nil {
		vm.Interrupt(g.interrupted)
	}
}
