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

	microtaskQueued bool
}

// signaledSlots says whether a slot is waiting for its slotchange event.
var signaledSlots dom.Slot[bool]

func notifierOf(w *window.Window) *notifier {
	n := window.Part[notifier](w)
	n.window = w
	return n
}

// schedule delivers in a microtask. After a mutation by the parser or a user, that is
// when the next script or listener returns, or else in a task.
func (n *notifier) schedule() {
	if n.microtaskQueued {
		return
	}
	n.microtaskQueued = true
	realm := n.window.Realm()
	if realm.Calling() {
		realm.QueueMicrotask(n.deliver)
		return
	}
	realm.HoldMicrotask(n.deliver)
	n.window.Scope.Queue(func() { realm.Turn(func() {}) })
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

// slotWatchers marks the roots of the documents whose slots are watched.
var slotWatchers dom.Slot[struct{}]

func (n *notifier) watchSlots(doc *dom.Document) {
	if slotWatchers.Get(doc.Root) != nil {
		return
	}
	slotWatchers.Ensure(doc.Root)
	doc.WatchSlots(func(slot *dom.Node) {
		if signaled := signaledSlots.Ensure(slot); !*signaled {
			*signaled, n.slots = true, append(n.slots, slot)
		}
		n.schedule()
	})
}
