package animation

import (
	"cmp"
	"math"
	"strings"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
)

var namedEasings = map[string]string{
	"ease": "cubic-bezier(0.25, 0.1, 0.25, 1)", "ease-in": "cubic-bezier(0.42, 0, 1, 1)",
	"ease-out": "cubic-bezier(0, 0, 0.58, 1)", "ease-in-out": "cubic-bezier(0.42, 0, 0.58, 1)",
	"step-start": "steps(1, start)", "step-end": "steps(1, end)",
}

// ease applies a timing function to a progress from 0 to 1. One that is not understood is linear.
func ease(easing string, progress float64) float64 {
	function, arguments, _ := strings.Cut(cmp.Or(namedEasings[easing], easing), "(")
	var numbers []float64
	for _, argument := range css.Split(strings.TrimSuffix(arguments, ")")) {
		if number, _, ok := css.Dimension(dom.TrimSpace(argument)); ok {
			numbers = append(numbers, number)
		}
	}
	switch {
	case function == "cubic-bezier" && len(numbers) == 4:
		low, high := 0.0, 1.0
		for range 30 {
			if middle := (low + high) / 2; bezier(numbers[0], numbers[2], middle) < progress {
				low = middle
			} else {
				high = middle
			}
		}
		return bezier(numbers[1], numbers[3], low)
	case function == "steps" && len(numbers) == 1 && numbers[0] >= 1:
		step, jumps := math.Floor(progress*numbers[0]), numbers[0]
		switch {
		case strings.Contains(arguments, "both"):
			step, jumps = step+1, jumps+1
		case strings.Contains(arguments, "start"):
			step++
		case strings.Contains(arguments, "none"):
			jumps = max(1, jumps-1)
		}
		return min(1, step/jumps)
	}
	return progress
}

// bezier is one coordinate of a curve from 0 to 1. The conversions forbid fusing, which rounds differently.
func bezier(first, second, t float64) float64 {
	return float64(3*(1-t)*(1-t)*t*first) + float64(3*(1-t)*t*t*second) + float64(t*t*t)
}

// between interpolates two numbers of one unit, and fails for any other values.
func between(from, to string, progress float64) (string, bool) {
	a, unit, fromOK := css.Dimension(from)
	b, toUnit, toOK := css.Dimension(to)
	return css.FormatNumber(a+float64((b-a)*progress)) + unit, fromOK && toOK && unit == toUnit
}
