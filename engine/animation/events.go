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
	if a.phase == idle {
		if was == before || was == active {
			a.fire("cancel", 0)
		}
		return
	}
	if was == idle && a.Kind == "transition" {
		a.fire("run", 0)
	}
	if was < active && a.phase >= active {
		a.fire("start", min(max(0, -e.Delay), e.ActiveDuration()))
	}
	if was == active && a.phase == active && a.iteration != wasIteration {
		a.fire("iteration", a.iteration*e.Duration)
	}
	if was != after && a.phase == after {
		a.fire("end", e.ActiveDuration())
	}
}

func (a *Animation) fire(what string, elapsed float64) {
	iface, name := "AnimationEvent", "animationName"
	if a.Kind == "transition" {
		iface, name = "TransitionEvent", "propertyName"
	}
	if a.Effect.Target.Connected() {
		dom.Dispatch(a.Effect.Target, dom.NewEvent(iface, a.Kind+what, dom.Bubbles|dom.Cancelable, dom.Fields{name: a.Name, "elapsedTime": elapsed / 1000}))
	}
}
