package performanceapi

import (
	"strings"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/window"
)

// The milestones of a navigation, by the ready state from which on they have passed.
// The phases of the request are not told apart: they all count as the time origin.
const (
	requestMilestones = `navigationStart fetchStart domainLookupStart domainLookupEnd connectStart connectEnd
		requestStart responseStart responseEnd domLoading`
	interactiveMilestones = "domInteractive domContentLoadedEventStart domContentLoadedEventEnd"
	completeMilestones    = "domComplete loadEventStart loadEventEnd"
	unreportedMilestones  = "unloadEventStart unloadEventEnd redirectStart redirectEnd secureConnectionStart"
)

type timing struct{ *performance }

func milestones() []string {
	return strings.Fields(requestMilestones + " " + interactiveMilestones + " " + completeMilestones + " " + unreportedMilestones)
}

// milestone is the time since the origin at which one passed, or false if it has not.
func (p *performance) milestone(name string) (float64, bool) {
	state := p.w.Doc.ReadyState
	if state != "loading" && dom.HasToken(interactiveMilestones, name) || state == "complete" && dom.HasToken(completeMilestones, name) {
		if _, seen := p.reached[name]; !seen {
			p.reached[name] = p.w.Timestamp()
		}
		return p.reached[name], true
	}
	return 0, dom.HasToken(requestMilestones, name)
}

func (t *timing) unixTime(name string) float64 {
	if at, passed := t.milestone(name); passed {
		return float64(t.w.TimeOrigin) + at
	}
	return 0
}

func init() {
	bind.DefineFor[*timing](bind.Interface{Name: "PerformanceTiming", Members: func() []bind.Member {
		members := []bind.Member{bind.Method("toJSON", 0, func(_ bind.Call, t *timing) any {
			var all bind.Dict
			for _, name := range milestones() {
				all = append(all, name, t.unixTime(name))
			}
			return all
		})}
		for _, name := range milestones() {
			members = append(members, bind.Getter(name, func(_ bind.Call, t *timing) any { return t.unixTime(name) }))
		}
		return members
	}})
	bind.Define(bind.Interface{Name: "PerformanceNavigationTiming", Parent: "PerformanceEntry", Members: func() []bind.Member {
		members := []bind.Member{
			bind.Getter("type", func(bind.Call, *entry) any { return "navigate" }),
			bind.Getter("redirectCount", func(c bind.Call, _ *entry) any { return len(window.Of(c).Response.Redirects) }),
			bind.Getter("responseStatus", func(c bind.Call, _ *entry) any { return window.Of(c).Response.Status }),
		}
		for _, name := range milestones() {
			members = append(members, bind.Getter(name, func(c bind.Call, _ *entry) any {
				at, _ := performanceOf(window.Of(c)).milestone(name)
				return at
			}))
		}
		return members
	}})
}
