package performanceapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
)

type performance struct {
	dom.Target
	w *window.Window
	// timeline holds the marks, the measures and a window's navigation.
	timeline  timeline
	observers []*observer
	// reached holds when each milestone of the document was first seen to have passed.
	reached map[string]float64
}

func performanceOf(w *window.Window) *performance {
	p := window.Part[performance](w)
	if p.w == nil {
		p.w, p.reached = w, map[string]float64{}
		if w.Worker == nil {
			p.timeline.add(&entry{kind: "navigation", name: w.Response.URL.String()})
		}
	}
	return p
}

func (p *performance) now() float64 { return float64(p.w.Scope.Read() - p.w.TimeOrigin) }

func init() {
	bind.Extend("Window", func() []bind.Member {
		return []bind.Member{bind.Getter("performance", func(_ bind.Call, w *window.Window) any { return performanceOf(w) })}
	})
	bind.DefineFor[*performance](bind.Interface{Name: "Performance", Parent: "EventTarget", Members: func() []bind.Member {
		return append(queries(func(p *performance) *timeline { return &p.timeline }),
			bind.Method("now", 0, func(_ bind.Call, p *performance) any { return p.now() }),
			bind.Getter("timeOrigin", func(_ bind.Call, p *performance) any { return p.w.TimeOrigin }),
			webidl.Same("timing", func(_ bind.Call, p *performance) any { return &timing{p} }),
			webidl.Same("navigation", func(_ bind.Call, p *performance) any {
				return bind.Dict{"type", 0, "redirectCount", len(p.w.Response.Redirects), "TYPE_NAVIGATE", 0, "TYPE_RELOAD", 1, "TYPE_BACK_FORWARD", 2}
			}),
			bind.Method("mark", 1, func(c bind.Call, p *performance) any { return p.add(newMark(c)) }),
			bind.Method("measure", 1, func(c bind.Call, p *performance) any { return p.add(p.newMeasure(c)) }),
			bind.Void("clearMarks", 0, func(c bind.Call, p *performance) { p.timeline.clear(c, "mark") }),
			bind.Void("clearMeasures", 0, func(c bind.Call, p *performance) { p.timeline.clear(c, "measure") }),
			// Resources get no entries, so their buffer is always empty.
			bind.Void("clearResourceTimings", 0, func(bind.Call, *performance) {}),
			bind.Void("setResourceTimingBufferSize", 1, func(bind.Call, *performance) {}),
			bind.Method("toJSON", 0, func(_ bind.Call, p *performance) any { return bind.Dict{"timeOrigin", p.w.TimeOrigin} }),
		)
	}})
}

func (p *performance) add(e *entry) *entry {
	p.timeline.add(e)
	for _, o := range p.observers {
		o.offer(e)
	}
	return e
}
