package performanceapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/clone"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/engine/wrapped"
)

type entry struct {
	wrapped.Value
	kind, name      string
	start, duration float64
	detail          goja.Value
}

var entryInterfaces = map[string]string{
	"mark": "PerformanceMark", "measure": "PerformanceMeasure", "navigation": "PerformanceNavigationTiming",
}

func init() {
	bind.Classify(func(e *entry) string { return entryInterfaces[e.kind] })
	bind.Define(bind.Interface{Name: "PerformanceEntry", Members: func() []bind.Member {
		return []bind.Member{
			bind.Getter("name", func(_ bind.Call, e *entry) any { return e.name }),
			bind.Getter("entryType", func(_ bind.Call, e *entry) any { return e.kind }),
			bind.Getter("startTime", func(_ bind.Call, e *entry) any { return e.start }),
			bind.Getter("duration", func(_ bind.Call, e *entry) any { return e.duration }),
			bind.Method("toJSON", 0, func(_ bind.Call, e *entry) any {
				return bind.Dict{"name", e.name, "entryType", e.kind, "startTime", e.start, "duration", e.duration}
			}),
		}
	}})
	detail := func() []bind.Member {
		return []bind.Member{bind.Getter("detail", func(_ bind.Call, e *entry) any { return e.detail })}
	}
	bind.Define(bind.Interface{Name: "PerformanceMeasure", Parent: "PerformanceEntry", Members: detail})
	bind.Define(bind.Interface{
		Name: "PerformanceMark", Parent: "PerformanceEntry", Members: detail,
		Construct: func(c bind.Call) any { return newMark(c) },
	})
}

func newEntry(c bind.Call, kind string) *entry {
	e := &entry{kind: kind, name: c.String(0)}
	if detail := c.Option(1, "detail"); detail != nil {
		e.detail = clone.Serialize(c.Realm, detail, nil).Restore(c.Realm)
	}
	return e
}

func newMark(c bind.Call) *entry {
	e := newEntry(c, "mark")
	if start := c.Option(1, "startTime"); start != nil {
		e.start = timestamp(c, start)
	} else {
		e.start = performanceOf(window.Of(c)).now()
	}
	return e
}

func timestamp(c bind.Call, v goja.Value) float64 {
	at := c.Finite(v)
	if at < 0 {
		c.Check(bind.TypeError("A time stamp cannot be negative."))
	}
	return at
}

func (p *performance) newMeasure(c bind.Call) *entry {
	e := newEntry(c, "measure")
	start, end, duration := c.Option(1, "start"), c.Option(1, "end"), c.Option(1, "duration")
	if _, isOptions := c.Arg(1).(*goja.Object); !isOptions && !bind.IsNullish(c.Arg(1)) {
		start = c.Value(c.String(1))
	}
	if c.Has(2) {
		end = c.Value(c.String(2))
	}
	if duration != nil && (start == nil) == (end == nil) {
		c.Check(bind.TypeError("A duration needs either a start or an end."))
	}
	finish := p.now()
	if start != nil {
		e.start = p.timeOf(c, start)
	}
	if end != nil {
		finish = p.timeOf(c, end)
	}
	if duration == nil {
		e.duration = finish - e.start
	} else if e.duration = timestamp(c, duration); start == nil {
		e.start = finish - e.duration
	}
	return e
}

// timeOf reads a time stamp, or the name of a mark or a milestone.
func (p *performance) timeOf(c bind.Call, v goja.Value) float64 {
	if goja.IsNumber(v) {
		return timestamp(c, v)
	}
	name := c.Text(v)
	if marks := p.timeline.kinds["mark"][name]; len(marks) > 0 {
		return marks[len(marks)-1].start
	}
	at, found := p.milestone(name)
	if !found {
		c.Check(dom.Throw("SyntaxError", "The mark '%s' does not exist.", name))
	}
	return at
}
