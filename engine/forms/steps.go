package forms

import (
	"math"
	"strconv"

	"github.com/hesod/hesod/engine/dom"
)

// steps are the numbers that an input allows: those from min to max, which may
// be infinite, that are a whole number of steps from base. A step of 0 allows any.
type steps struct {
	scale
	min, max, step, base float64
}

func stepsOf(kind string, n *dom.Node) (s steps, numeric bool) {
	if s.scale, numeric = scaleOf(kind); !numeric {
		return s, false
	}
	attr := func(name string, fallback float64) float64 {
		if number, ok := s.parse(n.Attr(name)); ok {
			return number
		}
		return fallback
	}
	s.min, s.max = attr("min", math.Inf(-1)), attr("max", math.Inf(1))
	if kind == "range" {
		s.min = attr("min", 0)
		s.max = max(s.min, attr("max", 100))
	}
	s.base = attr("min", attr("value", s.defaultBase))
	step, ok := parseNumber(n.Attr("step"))
	switch {
	case dom.Lower(n.Attr("step")) == "any":
		step = 0
	case !ok || step <= 0:
		step = s.defaultStep
	case kind == "date" || kind == "month" || kind == "week":
		step = max(1, math.Round(step))
	}
	s.step = step * s.unit
	return s, true
}

// position counts the steps from base to number. It forgives the error of
// binary fractions, by which 0.3 is not three times 0.1.
func (s steps) position(number float64) float64 {
	count := (number - s.base) / s.step
	if whole := math.Round(count); math.Abs(count-whole) < max(1e-7, math.Abs(count)*1e-15) {
		return whole
	}
	return count
}

// at is the inverse of position.
func (s steps) at(position float64) float64 {
	// The conversion keeps some processors from fusing the two operations, which rounds differently.
	number := s.base + float64(position*s.step)
	if number == math.Trunc(number) {
		return number
	}
	if math.Abs(number) < s.step*1e-12 {
		return 0
	}
	number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'e', 14, 64), 64)
	return number
}

func (s steps) mismatch(number float64) bool {
	return s.step != 0 && s.position(number) != math.Floor(s.position(number))
}

// clamp gives the allowed number nearest to a whole position.
func (s steps) clamp(position float64) float64 {
	return s.at(min(max(position, math.Ceil(s.position(s.min))), math.Floor(s.position(s.max))))
}

func sanitizeRange(n *dom.Node, value string) string {
	s, _ := stepsOf("range", n)
	number, ok := parseNumber(value)
	if !ok {
		number = s.min/2 + s.max/2
	}
	number = min(max(number, s.min), s.max)
	if s.mismatch(number) {
		if stepped := s.clamp(math.Floor(s.position(number) + 0.5)); stepped >= s.min {
			number = stepped
		}
	}
	return formatNumber(number)
}

// Step moves an input's value by count steps, as stepUp does.
func Step(n *dom.Node, count int) error {
	s, numeric := stepsOf(Type(n), n)
	if !numeric {
		return dom.Throw("InvalidStateError", "This form element is not steppable.")
	} else if s.step == 0 {
		return dom.Throw("InvalidStateError", "This form element does not have an allowed value step.")
	}
	old, had := s.parse(Value(n))
	position := s.position(old)
	if count > 0 {
		position = math.Floor(position)
	} else {
		position = math.Ceil(position)
	}
	number := s.clamp(position + float64(count))
	wrongWay := had && (count > 0 && number < old || count < 0 && number > old)
	if count != 0 && !wrongWay && number >= s.min {
		SetValue(n, s.format(number))
	}
	return nil
}
