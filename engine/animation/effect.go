package animation

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/wrapped"
)

// Timing says when an effect applies. Times are in milliseconds.
type Timing struct {
	Delay, EndDelay, Duration, Iterations float64
	Fill, Direction, Easing               string
}

// ActiveDuration is the length of all iterations.
func (t *Timing) ActiveDuration() float64 {
	if t.Duration == 0 || t.Iterations == 0 {
		return 0
	}
	return float64(t.Duration * t.Iterations) // the conversion forbids fusing, which rounds differently
}

// End is when the effect is over.
func (t *Timing) End() float64 { return max(0, t.Delay+t.ActiveDuration()+t.EndDelay) }

// Progress gives the iteration at a time, and how far through its keyframes the effect then is, before easing.
func (t *Timing) Progress(time float64) (iteration, progress float64) {
	overall := t.Iterations
	if time < t.Delay {
		overall = 0
	} else if time < t.Delay+t.ActiveDuration() {
		overall = (time - t.Delay) / t.Duration
	}
	iteration, progress = math.Modf(overall)
	if overall > 0 && overall == t.Iterations && (progress == 0 || math.IsNaN(progress)) {
		iteration, progress = iteration-1, 1
	}
	odd := strings.HasPrefix(t.Direction, "alternate") && math.Mod(iteration, 2) == 1
	if odd != strings.HasSuffix(t.Direction, "reverse") {
		progress = 1 - progress
	}
	return iteration, progress
}

// Keyframe is the values that an effect has at an offset from 0 to 1.
type Keyframe struct {
	Offset float64
	Values []css.Declaration
}

// Set gives a property a value, unless that is invalid.
func (k *Keyframe) Set(property, value string) {
	block := css.Declarations{List: k.Values}
	block.Set(property, value, false)
	k.Values = block.List
}

// Space spreads the keyframes whose offset is NaN evenly between the others.
func Space(keyframes []Keyframe) {
	last, known := len(keyframes)-1, 0
	if last >= 0 && math.IsNaN(keyframes[last].Offset) {
		keyframes[last].Offset = 1
	}
	if last > 0 && math.IsNaN(keyframes[0].Offset) {
		keyframes[0].Offset = 0
	}
	for i, keyframe := range keyframes {
		if !math.IsNaN(keyframe.Offset) {
			from := keyframes[known].Offset
			for j := known + 1; j < i; j++ {
				keyframes[j].Offset = from + (keyframe.Offset-from)*float64(j-known)/float64(i-known)
			}
			known = i
		}
	}
}

// Merge sorts keyframes, and joins those of one offset.
func Merge(keyframes []Keyframe) (merged []Keyframe) {
	slices.SortStableFunc(keyframes, func(a, b Keyframe) int { return cmp.Compare(a.Offset, b.Offset) })
	for _, keyframe := range keyframes {
		if last := len(merged) - 1; last >= 0 && merged[last].Offset == keyframe.Offset {
			merged[last].Values = append(merged[last].Values, keyframe.Values...)
		} else {
			merged = append(merged, keyframe)
		}
	}
	return merged
}

// Effect is what an animation does, and to which element; that may be nil.
type Effect struct {
	wrapped.Value
	Target *dom.Node
	Timing
	Keyframes []Keyframe
	// Animation is the one that plays the effect, if any.
	Animation *Animation
}

type phase uint8

const (
	idle phase = iota
	before
	active
	after
)

func (t *Timing) phaseAt(time, rate float64) phase {
	switch start := max(0, t.Delay); {
	case math.IsNaN(time):
		return idle
	case time < start || time == start && rate < 0:
		return before
	case time >= t.Delay+t.ActiveDuration():
		return after
	}
	return active
}
