package animation

import (
	"math"
	"slices"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/style"
)

// onTarget is the current animations of one element, less those that are shelved.
type onTarget struct {
	animations []*Animation
	// filledAt is the time for which the element has their values, or NaN, and bare says that none had any then.
	filledAt float64
	bare     bool
}

// list adds an animation to the current ones.
func (t *Timeline) list(a *Animation) {
	a.listed, t.current = true, append(t.current, a)
	if t.byTarget != nil {
		t.fileByTarget(a)
	}
}

func (t *Timeline) fileByTarget(a *Animation) {
	on := t.byTarget[a.Effect.Target]
	if on == nil {
		on = &onTarget{filledAt: math.NaN()}
		t.byTarget[a.Effect.Target] = on
	}
	a.shelved, on.animations = false, append(on.animations, a)
}

// on gives nil if el has no animations.
func (t *Timeline) on(el *dom.Node) *onTarget {
	if t.byTarget == nil {
		t.byTarget = map[*dom.Node]*onTarget{}
		for _, a := range t.current {
			t.fileByTarget(a)
		}
	}
	return t.byTarget[el]
}

// currentOn lists el's animations that are not idle. A loop may cancel thousands on one element before the next rendering.
func (t *Timeline) currentOn(el *dom.Node) []*Animation {
	on := t.on(el)
	if on == nil {
		return nil
	}
	on.animations = slices.DeleteFunc(on.animations, func(a *Animation) bool {
		a.shelved = a.PlayState() == Idle
		return a.shelved
	})
	return on.animations
}

func (a *Animation) fills() bool { return a.PlayState() == Finished && a.relevant() }

// doubtFill is for an animation that has changed.
func (t *Timeline) doubtFill(a *Animation) {
	if on := t.byTarget[a.Effect.Target]; on != nil && (!on.bare || a.fills()) {
		on.filledAt = math.NaN()
	}
}

// refill is fill, unless nothing has changed since the last.
func (t *Timeline) refill(el *dom.Node) {
	if on := t.on(el); on == nil || on.filledAt != t.Now() {
		t.fill(el)
	}
}

// fill holds an element at the values of its animations that have ended, and of its transitions.
func (t *Timeline) fill(el *dom.Node) {
	var values []css.Declaration
	for _, a := range t.currentOn(el) {
		if a.fills() {
			values = append(values, a.Values()...)
		}
	}
	if on := t.on(el); on != nil {
		on.filledAt, on.bare = t.Now(), values == nil
	}
	style.Of(el.Doc).SetAnimated(el, append(values, t.transitioning[el]...))
}
