package animation

import (
	"math"
	"slices"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/style"
)

// The values of playState.
const (
	Idle     = "idle"
	Running  = "running"
	Paused   = "paused"
	Finished = "finished"
)

// Animation plays an effect. A time that is not resolved is NaN.
type Animation struct {
	dom.Target
	ID     string
	Effect *Effect
	// Kind is "animation" or "transition" for one that CSS made, and Name its keyframes or its property.
	Kind, Name string
	// Changed, if not nil, hears when the animation has finished, is canceled (Idle), or runs again after finishing.
	Changed func(state string)

	timeline          *Timeline
	start, hold, rate float64
	// from and to are the values of a transition.
	from, to                      string
	finished, listed, pausedByCSS bool
	// shelved says that it was idle, and is left out of its timeline's byTarget.
	shelved bool
	// phase and iteration are what events have last told of.
	phase     phase
	iteration float64
}

// New makes an animation that is idle.
func (t *Timeline) New(effect *Effect) *Animation {
	effect.Animation = &Animation{Effect: effect, timeline: t, start: math.NaN(), hold: math.NaN(), rate: 1}
	return effect.Animation
}

// Timeline is the timeline that the animation follows.
func (a *Animation) Timeline() *Timeline { return a.timeline }

// CurrentTime is how far the animation has played. It stops at either end.
func (a *Animation) CurrentTime() float64 {
	if !math.IsNaN(a.hold) {
		return a.hold
	}
	time := (a.timeline.Now() - a.start) * a.rate
	if a.rate < 0 {
		return max(time, 0)
	}
	return min(time, a.Effect.End())
}

// Seek changes CurrentTime.
func (a *Animation) Seek(time float64) {
	a.place(time, !math.IsNaN(a.start))
	a.update()
}

func (a *Animation) place(time float64, playing bool) {
	switch {
	case !playing:
		a.start, a.hold = math.NaN(), time
	case a.rate == 0:
		a.start, a.hold = a.timeline.Now(), time
	default:
		a.start, a.hold = a.timeline.Now()-time/a.rate, math.NaN()
	}
}

// StartTime is the timeline's time at which CurrentTime was 0.
func (a *Animation) StartTime() float64 { return a.start }

// SetStartTime changes StartTime; NaN pauses.
func (a *Animation) SetStartTime(time float64) {
	if math.IsNaN(time) {
		a.place(a.CurrentTime(), false)
	} else {
		a.place((a.timeline.Now()-time)*a.rate, true)
	}
	a.update()
}

// Rate is the speed of playing, which is negative backwards.
func (a *Animation) Rate() float64 { return a.rate }

// SetRate changes Rate, and keeps CurrentTime.
func (a *Animation) SetRate(rate float64) {
	time := a.CurrentTime()
	a.rate = rate
	a.Seek(time)
}

// PlayState is one of the four states.
func (a *Animation) PlayState() string {
	switch time := a.CurrentTime(); {
	case math.IsNaN(time):
		return Idle
	case math.IsNaN(a.start):
		return Paused
	case a.rate > 0 && time >= a.Effect.End() || a.rate < 0 && time <= 0:
		return Finished
	}
	return Running
}

// edge is the time at one end of the animation, which cannot be reached if that is infinite.
func (a *Animation) edge(last bool) (float64, error) {
	if !last {
		return 0, nil
	}
	if math.IsInf(a.Effect.End(), 0) {
		return 0, dom.Throw("InvalidStateError", "The animation has no end.")
	}
	return a.Effect.End(), nil
}

// Play goes on, or starts again if the animation is idle or over.
func (a *Animation) Play() (err error) {
	time := a.CurrentTime()
	if within := a.rate >= 0 && 0 <= time && time < a.Effect.End() || a.rate < 0 && 0 < time && time <= a.Effect.End(); !within {
		if time, err = a.edge(a.rate < 0); err != nil {
			return err
		}
	}
	a.place(time, true)
	a.update()
	return nil
}

// Pause holds the animation where it is.
func (a *Animation) Pause() (err error) {
	time := a.CurrentTime()
	if math.IsNaN(time) {
		if time, err = a.edge(a.rate < 0); err != nil {
			return err
		}
	}
	a.place(time, false)
	a.update()
	return nil
}

// Finish goes to the end.
func (a *Animation) Finish() error {
	if a.rate == 0 {
		return dom.Throw("InvalidStateError", "Cannot finish an animation with a playbackRate of 0.")
	}
	time, err := a.edge(a.rate > 0)
	if err == nil {
		a.place(time, true)
		a.update()
		a.noteFinish()
	}
	return err
}

// Cancel makes the animation idle.
func (a *Animation) Cancel() {
	if a.PlayState() == Idle {
		return
	}
	a.place(math.NaN(), false)
	a.update()
	a.tell(Idle, "cancel")
}

// SetEffect gives the animation another effect.
func (a *Animation) SetEffect(effect *Effect) {
	a.Kind = "" // CSS no longer says what it does, or to which element
	former := a.Effect.Target
	a.Effect, effect.Animation = effect, a
	a.timeline.byTarget = nil
	if former != nil {
		a.timeline.fill(former)
		a.timeline.restless = append(a.timeline.restless, former)
	}
	a.update()
}

// CommitStyles writes the animation's Values to its element's style attribute.
func (a *Animation) CommitStyles() error {
	el := a.Effect.Target
	if el == nil || !style.Of(el.Doc).Rendered(el) {
		return dom.Throw("InvalidStateError", "Target element is not rendered.")
	}
	block, changed := css.ParseDeclarations(el.Attr("style")), false
	for _, value := range a.Values() {
		changed = block.Set(value.Name, value.Value, false) || changed
	}
	if changed {
		el.SetAttr("style", block.String())
	}
	return nil
}

// Retime is for a caller that has changed the effect.
func (a *Animation) Retime() { a.update() }

// update brings the timeline and the element up to date with the animation's state.
func (a *Animation) update() {
	a.timeline.doubtFill(a)
	a.catchUp()
}

// catchUp is update for an animation to which only time has happened.
func (a *Animation) catchUp() {
	t, state := a.timeline, a.PlayState()
	if !a.listed {
		t.list(a)
	} else if a.shelved && state != Idle {
		t.byTarget = nil
	}
	if a.Kind == "transition" {
		t.restless = append(t.restless, a.Effect.Target)
	}
	if a.finished && state != Finished {
		a.finished = false
		if a.Changed != nil {
			a.Changed(Running)
		}
	}
	if a.Effect.Target != nil && len(a.Effect.Keyframes) > 0 {
		t.refill(a.Effect.Target)
	}
	switch {

	case state == Finished && !a.finished || a.unannounced():
		t.wakeIn(0)
	case state == Running && a.rate != 0:
		t.wakeIn((a.nextBoundary() - a.CurrentTime()) / a.rate)
	}
}

// nextBoundary is the current time at which there will next be something to tell.
func (a *Animation) nextBoundary() float64 {
	switch e := a.Effect; {
	case a.rate < 0:
		return 0
	case a.Kind != "" && a.phase == before:
		return e.Delay
	case a.Kind != "" && a.phase == active:
		return min(e.Delay+float64((a.iteration+1)*e.Duration), e.End())
	default:
		return e.End()
	}
}

func (a *Animation) noteFinish() {
	if !a.finished && a.PlayState() == Finished {
		a.finished = true
		a.tell(Finished, "finish")
	}
}

func (a *Animation) tell(state, eventType string) {
	if a.Changed != nil {
		a.Changed(state)
	}
	fields := dom.Fields{"timelineTime": a.timeline.Now()}
	if state == Finished {
		fields["currentTime"] = a.CurrentTime()
	}
	a.timeline.clock.Queue(func() { dom.Dispatch(a, dom.NewEvent("AnimationPlaybackEvent", eventType, 0, fields)) })
}

// InEffect reports whether the animation is active, or fills.
func (a *Animation) InEffect() bool {
	switch fill := a.Effect.Fill; a.currentPhase() {
	case before:
		return fill == "backwards" || fill == "both"
	case after:
		return fill == "forwards" || fill == "both"
	default:
		return a.currentPhase() == active
	}
}

func (a *Animation) currentPhase() phase { return a.Effect.phaseAt(a.CurrentTime(), a.rate) }

func (a *Animation) relevant() bool { return a.InEffect() || a.currentPhase() == before && a.rate > 0 }

// Values gives those of the keyframe that the animation is at, or is on its way to.
func (a *Animation) Values() (values []css.Declaration) {
	if !a.InEffect() {
		return nil
	}
	_, progress := a.Effect.Progress(a.CurrentTime())
	for _, keyframe := range slices.Backward(a.Effect.Keyframes) {
		if keyframe.Offset >= progress {
			values = append(values, keyframe.Values...) // a later value wins
		}
	}
	return values
}
