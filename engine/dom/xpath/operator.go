package xpath

import (
	"math"
	"slices"

	"github.com/hesod/hesod/engine/dom"
)

// operate applies a binary operator. Its right side is evaluated only if need be.
func operate(operator string, left Value, right Expression, c context) Value {
	switch operator {
	case "or":
		return Boolean(left) || right.holds(c)
	case "and":
		return Boolean(left) && right.holds(c)
	case "+":
		return Number(left) + Number(right.evaluate(c))
	case "-":
		return Number(left) - Number(right.evaluate(c))
	case "*":
		return Number(left) * Number(right.evaluate(c))
	case "div":
		return Number(left) / Number(right.evaluate(c))
	case "mod":
		return math.Mod(Number(left), Number(right.evaluate(c)))
	}
	value := right.evaluate(c)
	others := comparands(value, left)
	return slices.ContainsFunc(comparands(left, value), func(a Value) bool {
		return slices.ContainsFunc(others, func(b Value) bool { return compare(operator, a, b) })
	})
}

// comparands lists what stands for v when it is compared with other: for a node-set, the text of each node.
func comparands(v, other Value) []Value {
	nodes, isSet := v.([]*dom.Node)
	if !isSet {
		return []Value{v}
	}
	if is[bool](other) {
		return []Value{len(nodes) > 0}
	}
	texts := make([]Value, len(nodes))
	for i, n := range nodes {
		texts[i] = n.TextContent()
	}
	return texts
}

func is[T any](v Value) bool {
	_, ok := v.(T)
	return ok
}

func compare(operator string, a, b Value) bool {
	switch operator {
	case "<":
		return Number(a) < Number(b)
	case "<=":
		return Number(a) <= Number(b)
	case ">":
		return Number(a) > Number(b)
	case ">=":
		return Number(a) >= Number(b)
	}
	if is[bool](a) || is[bool](b) {
		a, b = Boolean(a), Boolean(b)
	} else if is[float64](a) || is[float64](b) {
		a, b = Number(a), Number(b)
	}
	return (a == b) == (operator == "=")
}
