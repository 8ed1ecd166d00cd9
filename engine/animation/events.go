package animation

import "github.com/hesod/hesod/engine/dom"

// unannounced reports whether an animation of CSS has entered a phase that no event has told of.
func (a *Animation) unannounced() bool { return a.Kind != "" && a.phase != a.currentPhase() }

// announce fires the events for what has happened since the last rendering.
func (a *Animation) announce() {
	defer a.noteFinish()
	if a.Kind == "" {
		return
	}
	was, wasIteration, e := a.phase, a.iteration, a.Effect
	a.phase = a.currentPhase()
	a.iteration, _ = e.Progress(a.CurrentTime())
	fire := a.announcer()
	if a.phase == idle {
		if was == before || was == active {
			fire("cancel", 0)
		}
		return
	}
	if was == idle && a.Kind == "transition" {
		fire("run", 0)
	}
	if was < active && a.phase >= active {
		fire("start", min(max(0, -e.Delay), e.ActiveDuration()))
	}
	if was == active && a.phase == active && a.iteration != wasIteration {
		fire("iteration", a.iteration*e.Duration)
	}
	if was != after && a.phase == after {
		fire("end", e.ActiveDuration())
	}
}

// announcer fires events for the animation as it is now, since a listener may take its effect away before the next.
func (a *Animation) announcer() func(what string, elapsed float64) {
	kind, target := a.Kind, a.Effect.Target
	iface, name := "AnimationEvent", "animationName"
	if kind == "transition" {
		iface, name = "TransitionEvent", "propertyName"
	}
	return func(what string, elapsed float64) {
		if target.Connected() {
			dom.Dispatch(target, dom.NewEvent(iface, kind+what, dom.Bubbles|dom.Cancelable, dom.Fields{name: a.Name, "elapsedTime": elapsed / 1000}))
		}
	}
}
