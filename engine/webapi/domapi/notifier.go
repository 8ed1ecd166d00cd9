package domapi

import (
	"cmp"
	"slices"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/window"
)

// notifier tells a window's script of mutations: observers first, then slots.
type notifier struct {
	window        *window.Window
	observersMade int
	observers     []*mutationObserver
	shadowRoots   []*dom.Node

	watchingSlots, microtaskQueued, taskQueued bool
}

func notifierOf(w *window.Window) *notifier {
	n := window.Part[notifier](w)
	n.window = w
	return n
}

// schedule delivers in a microtask after script's own mutations. Those of the
// parser or a user wait for a task, since a microtask would run between any two of them.
func (n *notifier) schedule() {
	switch realm := n.window.Realm(); {
	case n.microtaskQueued:
	case realm.Calling():
		n.microtaskQueued = true
		realm.QueueMicrotask(n.deliver)
	case !n.taskQueued:
		n.taskQueued = true
		n.window.Scope.Queue(func() {
			n.taskQueued = false
			realm.Turn(n.deliver)
		})
	}
}

func (n *notifier) deliver() {
	observers, roots := n.observers, n.shadowRoots
	n.observers, n.shadowRoots, n.microtaskQueued = nil, nil, false
	var slots []*dom.Node
	for _, root := range roots {
		slots = append(slots, root.TakeChangedSlots()...)
	}
	slices.SortFunc(observers, func(a, b *mutationObserver) int { return cmp.Compare(a.rank, b.rank) })
	for _, o := range observers {
		o.pending = false
		if records := o.Deliver(); len(records) > 0 {
			n.window.Realm().Invoke(o.callback, o, records, o)
		}
	}
	for _, slot := range slots {
		dom.Fire(slot, "slotchange", dom.Bubbles)
	}
}

func (n *notifier) watchSlots() {
	if !n.watchingSlots {
		n.watchingSlots = true
		n.window.Doc.WatchSlots(func(root *dom.Node) {
			n.shadowRoots = append(n.shadowRoots, root)
			n.schedule()
		})
	}
}
