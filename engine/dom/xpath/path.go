package xpath

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/dom"
)

// step is one part of a path.
type step struct {
	axis       string
	test       func(*dom.Node) bool
	predicates []Expression
}

// newStep makes the predicates that count no positions part of the test, if they
// come first, so that a walk can end early, and need not go where another has been.
func newStep(axis string, test func(*dom.Node) bool, predicates []Expression) step {
	for ; len(predicates) > 0 && !predicates[0].positional; predicates = predicates[1:] {
		before, predicate := test, predicates[0]
		test = func(n *dom.Node) bool { return before(n) && predicate.holds(context{node: n}) }
	}
	return step{axis, test, predicates}
}

func anyNode(n *dom.Node) bool { return n.Type != dom.DoctypeNode }

func (p *parser) path() Expression {
	var steps []step
	var predicates []Expression
	start, isPrimary := p.primary()
	switch {
	case isPrimary:
		if predicates = p.predicates(); predicates == nil && !strings.HasPrefix(p.peek(0), "/") {
			return start
		}
		p.expectNodes(start)
	case strings.HasPrefix(p.peek(0), "/"):
		start.evaluate = func(c context) Value { return []*dom.Node{cmp.Or(c.node.OwnerElement(), c.node).Root()} }
		if next := p.peek(1); !isName(next) && !dom.HasToken("* @ . ..", next) && p.accept("/") {
			return start
		}
	default:
		start.evaluate = func(c context) Value { return []*dom.Node{c.node} }
		steps = []step{p.step()}
	}
	for strings.HasPrefix(p.peek(0), "/") {
		if p.next() == "//" {
			steps = append(steps, step{axis: "descendant-or-self", test: anyNode})
		}
		steps = append(steps, p.step())
	}
	follow := func(c context, wanted int) []*dom.Node {
		nodes := filter(start.evaluate(c).([]*dom.Node), predicates)
		for i, s := range steps {
			if i == len(steps)-1 {
				return s.from(nodes, wanted)
			}
			nodes = s.from(nodes, math.MaxInt)
		}
		return nodes
	}
	return Expression{
		evaluate: func(c context) Value { return follow(c, math.MaxInt) },
		exists:   func(c context) bool { return len(follow(c, 1)) > 0 },
	}
}

func (p *parser) predicates() []Expression {
	var predicates []Expression
	for p.accept("[") {
		outer := p.positional
		p.positional = false
		e := p.expression()
		e.positional, p.positional = p.positional || e.kind == number, outer
		predicates = append(predicates, e)
		p.expect("]")
	}
	return predicates
}

func (p *parser) step() step {
	axis := "child"
	switch {
	case p.accept("."):
		return step{axis: "self", test: anyNode}
	case p.accept(".."):
		return step{axis: "parent", test: anyNode}
	case p.accept("@"):
		axis = "attribute"
	case p.peek(1) == "::":
		if axis = p.next(); !dom.HasToken(axes, axis) {
			p.fail("SyntaxError", "there is no axis "+axis)
		}
		p.next()
	}
	if p.peek(1) == "(" {
		return newStep(axis, p.typeTest(), p.predicates())
	}
	return newStep(axis, p.nameTest(axis), p.predicates())
}

func (p *parser) typeTest() func(*dom.Node) bool {
	name := p.next()
	p.next()
	defer p.expect(")")
	switch name {
	case "text":
		return (*dom.Node).IsText
	case "comment":
		return func(n *dom.Node) bool { return n.Type == dom.CommentNode }
	case "processing-instruction":
		target := ""
		if isLiteral(p.peek(0)) {
			target = strings.Trim(p.next(), `"'`)
		}
		return func(n *dom.Node) bool {
			return n.Type == dom.ProcessingInstructionNode && cmp.Or(target, n.Name) == n.Name
		}
	case "node":
	default:
		p.fail("SyntaxError", "there is no node type "+name)
	}
	return anyNode
}

func (p *parser) nameTest(axis string) func(*dom.Node) bool {
	local, principal := p.next(), dom.ElementNode
	if local != "*" && !isName(local) {
		p.fail("SyntaxError", fmt.Sprintf("unexpected %q", local))
	}
	if axis == "attribute" {
		principal = dom.AttributeNode
	}
	var ns dom.Namespace
	if prefix, rest, prefixed := strings.Cut(local, ":"); prefixed && p.err == nil {
		if ns, local = p.resolve(prefix), rest; ns == "" {
			p.fail("NamespaceError", "the prefix "+prefix+" has no namespace")
		}
	}
	lower := dom.Lower(local)
	return func(n *dom.Node) bool {
		switch {
		case n.Type != principal:
			return false
		case local == "*":
			return ns == "" || n.NS == ns
		case !n.Doc.XML && n.IsElement():
			return n.NS == cmp.Or(ns, dom.HTML) && (n.Name == local || n.NS == dom.HTML && n.Name == lower)
		case !n.Doc.XML && ns == "" && n.OwnerElement().NS == dom.HTML:
			return n.NS == "" && n.Name == lower
		}
		return n.NS == ns && localName(n) == local
	}
}

func localName(n *dom.Node) string {
	if n.Type == dom.AttributeNode {
		return n.AsAttr().LocalName()
	}
	return n.Name
}

// from takes the step from each of nodes. It may stop once it has as many as are wanted.
func (s step) from(nodes []*dom.Node, wanted int) []*dom.Node {
	var found []*dom.Node
	seen := map[*dom.Node]bool{}
	most := wanted
	var passed map[*dom.Node]bool
	if len(s.predicates) > 0 {
		most = cmp.Or(s.predicates[0].position, math.MaxInt)
	} else if len(nodes) > 1 && dom.HasToken(mergingAxes, s.axis) {
		passed = map[*dom.Node]bool{}
	}
	for _, n := range nodes {
		if len(found) >= wanted {
			break
		}
		for _, match := range filter(along(s.axis, n, s.test, most, passed), s.predicates) {
			if len(nodes) == 1 || !seen[match] {
				found = append(found, match)
			}
			if len(nodes) > 1 {
				seen[match] = true
			}
		}
	}
	return inDocumentOrder(found)
}

// filter keeps, in place, the nodes that every predicate accepts in turn.
func filter(nodes []*dom.Node, predicates []Expression) []*dom.Node {
	for _, predicate := range predicates {
		kept := nodes[:0]
		for i, n := range nodes {
			c := context{n, i + 1, len(nodes)}
			if predicate.kind == number && predicate.evaluate(c) == float64(i+1) || predicate.kind != number && predicate.holds(c) {
				kept = append(kept, n)
			}
		}
		nodes = kept
	}
	return nodes
}

func inDocumentOrder(nodes []*dom.Node) []*dom.Node {
	slices.SortFunc(nodes, dom.CompareInTree)
	return slices.Compact(nodes)
}
