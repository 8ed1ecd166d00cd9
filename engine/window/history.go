package window

import (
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
	// initial marks a new tab's about:blank, which the first navigation replaces.
	initial bool
}

// HistoryLength is history.length.
func (t *Tab) HistoryLength() int { return len(t.history) }

func (t *Tab) addEntry(e *entry, replace bool) {
	if replace || t.history[t.position].initial {
		t.history[t.position] = e
		return
	}
	t.history = append(t.history[max(0, t.position+2-longestHistory):t.position+1], e)
	t.position = len(t.history) - 1
}

// PushState is history.pushState, or replaceState; the caller has checked the URL.
func (w *Window) PushState(url *weburl.URL, state State, replace bool) {
	if w.Tab.Window == w {
		w.Tab.addEntry(&entry{url: url, document: w.identity, state: state}, replace)
		w.Doc.URL = url
		w.Doc.Version++ // :target and relative links depend on the URL
	}
}

// HistoryState is history.state.
func (w *Window) HistoryState() goja.Value {
	current := w.Tab.history[w.Tab.position]
	if current.state == nil {
		return goja.Null()
	}
	if w.restoredEntry != current {
		w.restoredEntry, w.restoredState = current, current.state.Restore(w.Realm())
	}
	return w.restoredState
}

// Traverse moves through the history, or reloads if delta is 0, and reports
// whether there is such an entry. An entry that a POST made is asked for with
// GET: going back never sends a form again.
func (t *Tab) Traverse(delta int) bool {
	position := t.position + delta
	if position < 0 || position >= len(t.history) {
		return false
	}
	w, to := t.Window, t.history[position]
	if delta == 0 || to.document != w.identity {
		t.start(&navigation{Navigation: input.Navigation{URL: to.url}, entry: to})
		return true
	}
	t.cancelNavigation()
	w.Scope.Queue(func() {
		// Traversals queue up, so the position may have moved since this one was asked for.
		if position := t.position + delta; position >= 0 && position < len(t.history) && t.history[position].document == w.identity {
			from := w.Doc.URL
			t.position, w.Doc.URL = position, t.history[position].url
			w.Doc.Version++
			w.announceEntry(from)
		} else {
			t.Traverse(delta)
		}
	})
	return true
}

// announceEntry tells the page that it is at another entry of the same document.
func (w *Window) announceEntry(from *weburl.URL) {
	to := w.Doc.URL
	w.Tab.visited(Visit{URL: to.String(), Stayed: "same_document"})
	dom.Dispatch(w, dom.NewEvent("PopStateEvent", "popstate", 0, dom.Fields{"state": w.HistoryState()}))
	if from.Fragment() != to.Fragment() || from.HasFragment() != to.HasFragment() {
		w.Scope.Queue(func() {
			dom.Dispatch(w, dom.NewEvent("HashChangeEvent", "hashchange", 0, dom.Fields{"oldURL": from.String(), "newURL": to.String()}))
		})
	}
}
