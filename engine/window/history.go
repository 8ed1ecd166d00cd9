package window

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/input"
	"github.com/hesod/hesod/internal/weburl"
)

// longestHistory is Chromium's limit; older entries are dropped.
const longestHistory = 50

// State is a serialized history state, which outlives the realm that made it.
type State interface{ Restore(*bind.Realm) goja.Value }

// identity tells which entries share a document, without keeping that document alive.
type identity struct{ _ byte }

type entry struct {
	url      *weburl.URL
	document *identity
	state    State
	// step orders the entries of all a tab's frames, which make one history.
	step int
	// initiator is the origin that chose the URL, or "" if the caller did.
	initiator, referrer string
	// initial marks a new frame's about:blank, which the first navigation replaces.
	initial bool
}

// HistoryLength is history.length.
func (t *Tab) HistoryLength() int {
	steps, _ := t.steps()
	return len(steps)
}

// steps lists the tab's history, and says where it stands. A frame's first entry came with its parent's and is no step.
func (t *Tab) steps() (steps []int, position int) {
	current := 0
	for _, f := range t.tree() {
		for i, e := range f.history {
			if i > 0 || f.parent == nil {
				steps = append(steps, e.step)
				if i == f.position {
					current = max(current, e.step)
				}
			}
		}
	}
	slices.Sort(steps)
	return steps, slices.Index(steps, current)
}

func (f *Frame) addEntry(e *entry, replace bool) {
	if current := f.history[f.position]; replace || current.initial {
		e.step, f.history[f.position] = current.step, e
		return
	}
	steps, position := f.tab.steps()
	e.step = steps[position] + 1
	for _, other := range f.tab.tree() {
		other.history = other.history[:other.position+1]
	}
	f.history = append(f.history[max(0, f.position+2-longestHistory):], e)
	f.position = len(f.history) - 1
}

// PushState is history.pushState, or replaceState; the caller has checked the URL.
func (w *Window) PushState(url *weburl.URL, state State, replace bool) {
	if f := w.Frame; w.Current() {
		current := f.history[f.position]
		f.addEntry(&entry{url: url, document: w.identity, state: state, initiator: current.initiator, referrer: current.referrer}, replace)
		w.Doc.URL = url
		w.Doc.Version++ // :target and relative links depend on the URL
	}
}

// HistoryState is history.state.
func (w *Window) HistoryState() goja.Value {
	current := w.Frame.history[w.Frame.position]
	if current.state == nil || !w.Current() {
		return goja.Null()
	}
	if w.restoredEntry != current {
		w.restoredEntry, w.restoredState = current, current.state.Restore(w.Realm())
	}
	return w.restoredState
}

// Traverse moves through the history for the caller, or reloads if delta is 0,
// and reports whether there is such an entry. An entry that a POST made is
// asked for with GET: going back never sends a form again.
func (t *Tab) Traverse(delta int) bool { return t.traverse(delta, nil) }

// Traverse is history.go, by which a frame reloads only itself.
func (w *Window) Traverse(delta int) {
	if w.active() {
		w.Frame.traverse(delta, w)
	}
}

func (f *Frame) traverse(delta int, from *Window) bool {
	if delta == 0 {
		to := f.history[f.position]
		f.start(&navigation{Navigation: input.Navigation{URL: to.url}, from: from, entry: to, reload: true})
		return true
	}
	t := f.tab
	moves, exists := t.movesBy(delta)
	if !exists || !mayMove(moves, from) {
		return false
	}
	if slices.ContainsFunc(moves, move.loads) {
		applyMoves(moves, from)
		return true
	}
	for _, m := range moves {
		m.frame.cancelNavigation()
		m.frame.stay()
	}
	t.Window.Scope.Queue(func() {
		// Traversals queue up, so the position may have moved since this one was asked for.
		if moves, _ := t.movesBy(delta); mayMove(moves, from) {
			applyMoves(moves, from)
		}
	})
	return true
}

// move takes one frame to one of its entries.
type move struct {
	frame *Frame
	to    *entry
}

func (m move) loads() bool { return m.to.document != m.frame.Window.identity }

func (t *Tab) movesBy(delta int) (moves []move, exists bool) {
	steps, position := t.steps()
	if position += delta; position < 0 || position >= len(steps) {
		return nil, false
	}
	return t.movesTo(steps[position]), true
}

func (f *Frame) movesTo(step int) (moves []move) {
	position := len(f.history) - 1
	for position > 0 && f.history[position].step > step {
		position--
	}
	if position != f.position {
		if moves = []move{{f, f.history[position]}}; moves[0].loads() {
			return moves
		}
	}
	for _, child := range f.Window.frames {
		moves = append(moves, child.movesTo(step)...)
	}
	return moves
}

// mayMove keeps a sandboxed document from navigating by history what it may not navigate otherwise.
func mayMove(moves []move, from *Window) bool {
	return from == nil || from.sandbox == 0 || !slices.ContainsFunc(moves, func(m move) bool { return !from.mayNavigate(m.frame) })
}

func applyMoves(moves []move, from *Window) {
	for _, m := range moves {
		f, w := m.frame, m.frame.Window
		switch position := slices.Index(f.history, m.to); {
		case position < 0 || !w.active() || f.Closed(): // an earlier move's listener has changed things
		case m.loads():
			f.start(&navigation{Navigation: input.Navigation{URL: m.to.url}, from: from, entry: m.to})
		default:
			left := w.Doc.URL
			f.position, w.Doc.URL = position, m.to.url
			w.Doc.Version++
			w.announceEntry(left)
		}
	}
}

// announceEntry tells the page that it is at another entry of the same document.
func (w *Window) announceEntry(from *weburl.URL) {
	to := w.Doc.URL
	w.Frame.visited(Visit{URL: to.String(), Stayed: "same_document"})
	dom.Dispatch(w, dom.NewEvent("PopStateEvent", "popstate", 0, dom.Fields{"state": w.HistoryState()}))
	if from.Fragment() != to.Fragment() || from.HasFragment() != to.HasFragment() {
		w.Scope.Queue(func() {
			dom.Dispatch(w, dom.NewEvent("HashChangeEvent", "hashchange", 0, dom.Fields{"oldURL": from.String(), "newURL": to.String()}))
		})
	}
}
