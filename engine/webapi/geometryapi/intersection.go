package geometryapi

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/engine/wrapped"
)

type intersectionObserver struct {
	observer
	root       *dom.Node
	margin     string
	thresholds []float64
}

type intersection struct {
	wrapped.Value
	observation
	time float64
}

func init() {
	bind.DefineFor[*intersectionObserver](bind.Interface{
		Name: "IntersectionObserver", Construct: newIntersectionObserver,
		Members: func() []bind.Member {
			return append(
				observerMembers(
					func(o *intersectionObserver) *observer { return &o.observer },
					func(w *window.Window, change int) { w.IntersectionTargets += change }),
				bind.Getter("root", func(_ bind.Call, o *intersectionObserver) any { return o.root }),
				bind.Getter("rootMargin", func(_ bind.Call, o *intersectionObserver) any { return o.margin }),
				bind.Getter("thresholds", func(_ bind.Call, o *intersectionObserver) any { return o.thresholds }),
				// Entries are delivered as soon as they are made, so none is ever waiting.
				bind.Method("takeRecords", 0, func(bind.Call, *intersectionObserver) any { return []any{} }),
			)
		},
	})
	bind.DefineFor[*intersection](bind.Interface{Name: "IntersectionObserverEntry", Members: func() []bind.Member {
		return []bind.Member{
			bind.Getter("target", func(_ bind.Call, e *intersection) any { return e.target }),
			bind.Getter("time", func(_ bind.Call, e *intersection) any { return e.time }),
			bind.Getter("isIntersecting", func(_ bind.Call, e *intersection) any { return e.inView }),
			bind.Getter("intersectionRatio", func(_ bind.Call, e *intersection) any { return e.ratio() }),
			bind.Getter("rootBounds", func(bind.Call, *intersection) any { return &rect{size: viewport} }),
			bind.Getter("boundingClientRect", func(_ bind.Call, e *intersection) any { return &rect{size: e.size} }),
			bind.Getter("intersectionRect", func(_ bind.Call, e *intersection) any {
				return &rect{size: size{e.size.width * e.ratio(), e.size.height * e.ratio()}}
			}),
		}
	}})
}

func (e *intersection) ratio() float64 {
	if e.inView {
		return 1
	}
	return 0
}

func newIntersectionObserver(c bind.Call) any {
	o := &intersectionObserver{}
	o.observer = observer{w: window.Of(c), callback: c.Callback(0), shown: o, measure: o.intersect}
	o.root = bind.NullableArg[*dom.Node](c.With(c.Option(1, "root")), 0, "(Document or Element)")
	o.margin = rootMargin(c, webidl.TextOption(c, 1, "rootMargin", ""))
	add := func(v goja.Value) {
		threshold := c.Finite(v)
		if threshold < 0 || threshold > 1 {
			c.Check(bind.RangeError("Threshold values must be numbers between 0 and 1"))
		}
		o.thresholds = append(o.thresholds, threshold)
	}
	switch given := c.Option(1, "threshold").(type) {
	case nil:
	case *goja.Object:
		webidl.Sequence(c.Realm, given, add)
	default:
		add(given)
	}
	slices.Sort(o.thresholds)
	if o.thresholds == nil {
		o.thresholds = []float64{0}
	}
	return o
}

// rootMargin writes out all four sides.
func rootMargin(c bind.Call, margin string) string {
	sides := css.Words(cmp.Or(dom.TrimSpace(margin), "0px"))
	if len(sides) == 0 || len(sides) > 4 || slices.ContainsFunc(sides, func(side string) bool {
		number, unit, ok := css.Dimension(side)
		return !ok || unit != "px" && unit != "%" && number != 0
	}) {
		c.Check(dom.Throw("SyntaxError", "rootMargin must be specified in pixels or percent."))
	}
	for len(sides) < 4 {
		sides = append(sides, sides[max(0, len(sides)-2)])
	}
	return strings.Join(sides, " ")
}

func (o *intersectionObserver) intersect(seen *observation) any {
	inView := !seen.belowFold && hasBox(seen.target) && (o.root == nil || o.root.DeepContains(seen.target))
	if inView && !seen.inView && !framesOf(o.w).admits(o.w.Scope.Now()) {
		inView, seen.belowFold = false, true
	}
	if seen.reported && inView == seen.inView {
		return nil
	}
	seen.inView, seen.size = inView, sizeOf(seen.target)
	return &intersection{observation: *seen, time: o.w.Timestamp()}
}
