// Package xpath evaluates XPath 1.0 over a dom tree, as document.evaluate does.
//
// [Compile] turns an expression into closures and finds every error, of type
// too, since without variables each expression's type is known. Evaluating
// therefore cannot fail. In an HTML document a name without a prefix means an
// HTML element, in any case.
package xpath

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/wrapped"
)

// Value is a []*dom.Node in document order, a float64, a string or a bool.
type Value any

// Expression is a compiled expression.
type Expression struct {
	wrapped.Value
	evaluate func(context) Value
	kind     kind
	// position is the one that a literal number selects as a predicate, or 0.
	position int
	// positional says that as a predicate it depends on the node's place among those being filtered.
	positional bool
	// exists, if not nil, is a quicker way to tell whether a node-set has any node.
	exists func(context) bool
}

// holds is the expression's value as a boolean.
func (e Expression) holds(c context) bool {
	if e.exists != nil {
		return e.exists(c)
	}
	return Boolean(e.evaluate(c))
}

// asBoolean is the expression for a place where only that much of its value counts.
func (e Expression) asBoolean() Expression {
	return Expression{kind: boolean, evaluate: func(c context) Value { return e.holds(c) }}
}

type kind uint8

const (
	nodeSet kind = iota
	number
	text
	boolean
)

// context is the node that an expression is about, and its place among those being filtered.
type context struct {
	node           *dom.Node
	position, size int
}

// Evaluate gives the expression's value at a node.
func (e *Expression) Evaluate(n *dom.Node) Value { return e.evaluate(context{n, 1, 1}) }

// String converts a value as string() does.
func String(v Value) string {
	switch v := v.(type) {
	case []*dom.Node:
		if len(v) == 0 {
			return ""
		}
		return v[0].TextContent()
	case float64:
		if math.IsInf(v, 0) {
			return strings.TrimPrefix(fmt.Sprint(v), "+") + "inity"
		}
		if v == 0 {
			return "0"
		}
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return fmt.Sprint(v)
}

// Number converts a value as number() does.
func Number(v Value) float64 {
	switch v := v.(type) {
	case float64:
		return v
	case bool:
		if v {
			return 1
		}
		return 0
	}
	digits := dom.TrimSpace(String(v))
	if f, err := strconv.ParseFloat(digits, 64); err == nil && strings.Trim(digits, "-.0123456789") == "" {
		return f
	}
	return math.NaN()
}

// Boolean converts a value as boolean() does.
func Boolean(v Value) bool {
	switch v := v.(type) {
	case []*dom.Node:
		return len(v) > 0
	case float64:
		return v != 0 && !math.IsNaN(v)
	}
	return v != "" && v != false
}
