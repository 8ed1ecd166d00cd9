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
	slots         []*dom.Node

	watchingSlots, microtaskQueued, taskQueued bool
}

// signaledSlots says whether a slot is waiting for its slotchange event.
var signaledSlots dom.Slot[bool]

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
	observers, slots := n.observers, n.slots
	n.observers, n.slots, n.microtaskQueued = nil, nil, false
	for _, slot := range slots {
		*signaledSlots.Ensure(slot) = false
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
		n.window.Doc.WatchSlots(func(slot *dom.Node) {
			if signaled := signaledSlots.Ensure(slot); !*signaled {
				*signaled, n.slots = true, append(n.slots, slot)
			}
			n.schedule()
		})
	}
}
