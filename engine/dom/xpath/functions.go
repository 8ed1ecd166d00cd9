package xpath

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/hesod/hesod/engine/dom"
)

// function is one of the core library. If its one argument is optional, that defaults to the context node.
type function struct {
	kind        kind
	least, most int
	takesNodes  bool
	call        func(c context, args []Value) Value
}

var functions = sync.OnceValue(func() map[string]function {
	return map[string]function{
		"last":     {number, 0, 0, false, func(c context, _ []Value) Value { return float64(c.size) }},
		"position": {number, 0, 0, false, func(c context, _ []Value) Value { return float64(c.position) }},
		"count":    {number, 1, 1, true, func(_ context, a []Value) Value { return float64(len(a[0].([]*dom.Node))) }},
		"sum":      {number, 1, 1, true, sum},
		"id":       {nodeSet, 1, 1, false, byID},
		"lang":     {boolean, 1, 1, false, isLanguage},

		"local-name":    ofFirstNode(localName),
		"name":          ofFirstNode((*dom.Node).QualifiedName),
		"namespace-uri": ofFirstNode(func(n *dom.Node) string { return string(n.NS) }),

		"string":          ofStrings(text, 0, 1, func(s []string) Value { return s[0] }),
		"concat":          ofStrings(text, 2, math.MaxInt, func(s []string) Value { return strings.Join(s, "") }),
		"starts-with":     ofStrings(boolean, 2, 2, func(s []string) Value { return strings.HasPrefix(s[0], s[1]) }),
		"contains":        ofStrings(boolean, 2, 2, func(s []string) Value { return strings.Contains(s[0], s[1]) }),
		"string-length":   ofStrings(number, 0, 1, func(s []string) Value { return float64(len([]rune(s[0]))) }),
		"normalize-space": ofStrings(text, 0, 1, func(s []string) Value { return strings.Join(dom.Tokens(s[0]), " ") }),
		"translate":       ofStrings(text, 3, 3, translate),
		"substring":       {text, 2, 3, false, substring},
		"substring-before": ofStrings(text, 2, 2, func(s []string) Value {
			return s[0][:max(strings.Index(s[0], s[1]), 0)]
		}),
		"substring-after": ofStrings(text, 2, 2, func(s []string) Value {
			_, after, _ := strings.Cut(s[0], s[1])
			return after
		}),

		"boolean": {boolean, 1, 1, false, func(_ context, a []Value) Value { return Boolean(a[0]) }},
		"not":     {boolean, 1, 1, false, func(_ context, a []Value) Value { return !Boolean(a[0]) }},
		"true":    {boolean, 0, 0, false, func(context, []Value) Value { return true }},
		"false":   {boolean, 0, 0, false, func(context, []Value) Value { return false }},

		"number":  {number, 0, 1, false, func(_ context, a []Value) Value { return Number(a[0]) }},
		"floor":   ofNumber(math.Floor),
		"ceiling": ofNumber(math.Ceil),
		"round":   ofNumber(round),
	}
})

func ofFirstNode(f func(*dom.Node) string) function {
	return function{text, 0, 1, true, func(_ context, args []Value) Value {
		if nodes := args[0].([]*dom.Node); len(nodes) > 0 {
			return f(nodes[0])
		}
		return ""
	}}
}

func ofStrings(kind kind, least, most int, f func([]string) Value) function {
	return function{kind, least, most, false, func(_ context, args []Value) Value {
		texts := make([]string, len(args))
		for i, arg := range args {
			texts[i] = String(arg)
		}
		return f(texts)
	}}
}

func ofNumber(f func(float64) float64) function {
	return function{number, 1, 1, false, func(_ context, args []Value) Value { return f(Number(args[0])) }}
}

// round takes halves upward, unlike math.Round.
func round(f float64) float64 { return math.Copysign(math.Floor(f+0.5), f) }

func sum(_ context, args []Value) Value {
	total := 0.0
	for _, n := range args[0].([]*dom.Node) {
		total += Number(n.TextContent())
	}
	return total
}

func byID(c context, args []Value) Value {
	var found []*dom.Node
	root := cmp.Or(c.node.OwnerElement(), c.node).Root()
	for _, ids := range comparands(args[0], "") {
		for _, id := range dom.Tokens(String(ids)) {
			if element := root.ElementByID(id); element != nil {
				found = append(found, element)
			}
		}
	}
	return inDocumentOrder(found)
}

func isLanguage(c context, args []Value) Value {
	for n := cmp.Or(c.node.OwnerElement(), c.node); n != nil; n = n.Parent {
		if i := n.AttrIndexNS(dom.XML, "lang"); i >= 0 {
			return strings.HasPrefix(dom.Lower(n.Attrs[i].Value)+"-", dom.Lower(String(args[0]))+"-")
		}
	}
	return false
}

func translate(s []string) Value {
	from, to := []rune(s[1]), []rune(s[2])
	return strings.Map(func(r rune) rune {
		switch i := slices.Index(from, r); {
		case i < 0:
			return r
		case i < len(to):
			return to[i]
		}
		return -1
	}, s[0])
}

func substring(_ context, args []Value) Value {
	start, end, position := round(Number(args[1])), math.Inf(1), 0.0
	if len(args) > 2 {
		end = start + round(Number(args[2]))
	}
	return strings.Map(func(r rune) rune {
		if position++; start <= position && position < end {
			return r
		}
		return -1
	}, String(args[0]))
}
