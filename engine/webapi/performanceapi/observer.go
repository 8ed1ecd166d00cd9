package performanceapi

import (
	"maps"
	"slices"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/engine/wrapped"
)

var observableKinds = []string{"mark", "measure"}

type observer struct {
	wrapped.Value
	w        *window.Window
	callback goja.Value
	kinds    map[string]bool
	pending  []*entry
}

type entryList struct {
	wrapped.Value
	timeline
}

func init() {
	bind.DefineFor[*entryList](bind.Interface{Name: "PerformanceObserverEntryList", Members: func() []bind.Member {
		return queries(func(l *entryList) *timeline { return &l.timeline })
	}})
	bind.DefineFor[*observer](bind.Interface{
		Name:      "PerformanceObserver",
		Construct: func(c bind.Call) any { return &observer{w: window.Of(c), callback: c.Callback(0)} },
		Statics: func() []bind.Member {
			return []bind.Member{bind.Data("supportedEntryTypes", func(*bind.Realm) any { return observableKinds })}
		},
		Members: func() []bind.Member {
			return []bind.Member{
				bind.Void("observe", 0, observe),
				bind.Method("takeRecords", 0, func(_ bind.Call, o *observer) any { return o.take() }),
				bind.Void("disconnect", 0, func(_ bind.Call, o *observer) {
					p := performanceOf(o.w)
					p.observers = slices.DeleteFunc(p.observers, func(other *observer) bool { return other == o })
					o.kinds, o.pending = nil, nil
				}),
			}
		},
	})
}

func observe(c bind.Call, o *observer) {
	one, several, kinds := c.Option(0, "type"), c.Option(0, "entryTypes"), map[string]bool{}
	switch {
	case (one == nil) == (several == nil):
		c.Check(bind.TypeError("An observe() call must include either entryTypes or type."))
	case one != nil:
		kinds[c.Text(one)] = true
	default:
		webidl.Sequence(c.Realm, several, func(kind goja.Value) { kinds[c.Text(kind)] = true })
	}
	p, earlier := performanceOf(o.w), o.kinds
	if earlier == nil {
		p.observers = append(p.observers, o)
	}
	o.kinds = kinds
	if one != nil {
		if c.Flag(0, "buffered") {
			for _, l := range p.buffered(kinds) {
				o.offer(l.entry)
			}
		}
		maps.Copy(kinds, earlier)
	}
}

// buffered lists the earlier entries of those kinds that can be observed, in the order that they were made.
func (p *performance) buffered(kinds map[string]bool) (found []listed) {
	for _, kind := range observableKinds {
		if kinds[kind] {
			found = append(found, p.timeline.ofKind(kind)...)
		}
	}
	slices.SortFunc(found, byPlace)
	return found
}

func (o *observer) offer(e *entry) {
	if !o.kinds[e.kind] {
		return
	}
	if o.pending = append(o.pending, e); len(o.pending) == 1 {
		o.w.Scope.Queue(func() {
			if entries := o.take(); entries != nil {
				list := &entryList{}
				for _, e := range entries {
					list.add(e)
				}
				o.w.Realm().Invoke(o.callback, o, list, o)
			}
		})
	}
}

func (o *observer) take() (entries []*entry) {
	entries, o.pending = o.pending, nil
	return entries
}
