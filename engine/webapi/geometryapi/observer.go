package geometryapi

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/style"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/engine/wrapped"
)

// observer is what intersection and resize observers share. At the frame
// after any change to the document, each of its targets is measured again.
type observer struct {
	wrapped.Value
	w        *window.Window
	callback goja.Value
	// shown is the value that script knows the observer by.
	shown any
	// measure gives an entry if the target has changed since it was last reported, and else nil.
	measure func(*observation) any

	// ordered may hold observations that have ended; current holds the rest.
	ordered []*observation
	current map[*dom.Node]*observation
	listed  bool
}

type observation struct {
	target           *dom.Node
	reported, inView bool
	size             size
	// belowFold keeps a target out of view until [Reveal].
	belowFold bool
}

// frames is a window's observers, and the frame at which they will next be asked.
type frames struct {
	w         *window.Window
	observers []*observer
	scheduled bool
	feed
}

func framesOf(w *window.Window) *frames {
	f := window.Part[frames](w)
	if f.w == nil {
		f.w = w
		w.Doc.Watch(&dom.Watcher{
			ChildrenChanged: func(dom.ChildChange) { f.schedule() },
			AttrChanged:     func(dom.AttrChange) { f.schedule() },
		})
	}
	return f
}

func (f *frames) schedule() {
	if !f.scheduled && len(f.observers) > 0 {
		f.scheduled = true
		f.w.Scope.After(f.w.UntilFrame(), f.deliver)
	}
}

func (f *frames) deliver() {
	f.scheduled = false
	f.observers = slices.DeleteFunc(f.observers, func(o *observer) bool {
		o.listed = len(o.current) > 0
		return !o.listed
	})
	// Everything is measured before any callback runs, since each may discard the computed styles.
	observers := slices.Clone(f.observers)
	entries := make([][]any, len(observers))
	targets := 0
	for i, o := range observers {
		entries[i], targets = o.changes(), targets+len(o.current)
	}
	if targets > many {
		const withAncestors = 8
		style.Of(f.w.Doc).Hold(withAncestors * targets)
	}
	for i, o := range observers {
		if len(entries[i]) > 0 && len(o.current) > 0 {
			f.w.Realm().Invoke(o.callback, o.shown, entries[i], o.shown)
		}
	}
}

func (o *observer) changes() (entries []any) {
	o.ordered = slices.DeleteFunc(o.ordered, func(seen *observation) bool { return o.current[seen.target] != seen })
	for _, seen := range o.ordered {
		if entry := o.measure(seen); entry != nil {
			seen.reported, entries = true, append(entries, entry)
		}
	}
	return entries
}

func (o *observer) observe(target *dom.Node) {
	if o.current[target] != nil {
		return
	}
	if o.current == nil {
		o.current = map[*dom.Node]*observation{}
	}
	o.current[target] = &observation{target: target}
	o.ordered = append(o.ordered, o.current[target])
	f := framesOf(o.w)
	if !o.listed {
		o.listed, f.observers = true, append(f.observers, o)
	}
	f.schedule()
}

func (o *observer) unobserve(target *dom.Node) {
	if delete(o.current, target); len(o.current) == 0 {
		o.ordered = nil
	}
}

// observerMembers makes the methods that change the targets; counted hears by how many, if it is not nil.
func observerMembers[T any](of func(T) *observer, counted func(w *window.Window, change int)) []bind.Member {
	method := func(name string, required int, change func(*observer, *dom.Node)) bind.Member {
		return bind.Void(name, required, func(c bind.Call, self T) {
			var target *dom.Node
			if required > 0 {
				target = webidl.ElementArg(c, 0)
			}
			o := of(self)
			before := len(o.current)
			change(o, target)
			if counted != nil {
				counted(o.w, len(o.current)-before)
			}
		})
	}
	return []bind.Member{
		method("observe", 1, (*observer).observe),
		method("unobserve", 1, (*observer).unobserve),
		method("disconnect", 0, func(o *observer, _ *dom.Node) { o.current, o.ordered = nil, nil }),
	}
}
