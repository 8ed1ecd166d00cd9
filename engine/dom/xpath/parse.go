package xpath

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"sync"

	"github.com/hesod/hesod/engine/dom"
)

// maxNesting keeps a hostile expression from exhausting the stack.
const maxNesting = 200

var tokenPattern = sync.OnceValue(func() *regexp.Regexp {
	const name = `[\pL_][\pL\pN\pM_.\x{B7}-]*`
	return regexp.MustCompile(`"[^"]*"|'[^']*'|\d+\.?\d*|\.\d+|` + name + `(?::\*|:` + name + `)?|::|//|\.\.|[!<>]=|\S`)
})

// parser keeps its first error and then sees no more tokens, so that its methods need not check.
type parser struct {
	tokens  []string
	resolve func(prefix string) dom.Namespace
	nesting int
	// positional says that the predicate being read has called position or last.
	positional bool
	err        error
}

// Compile reads an expression; resolve gives a prefix's namespace, or "". Its error is a *dom.Exception.
func Compile(source string, resolve func(prefix string) dom.Namespace) (*Expression, error) {
	p := parser{tokens: tokenPattern().FindAllString(source, -1), resolve: resolve}
	e := p.expression()
	p.expect("")
	if p.err != nil {
		return nil, p.err
	}
	return &e, nil
}

func (p *parser) fail(name, why string) {
	if p.err == nil {
		p.err, p.tokens = dom.Throw(name, "The XPath expression is not valid: %s.", why), nil
	}
}

// peek is the token so far ahead, or "" past the end.
func (p *parser) peek(ahead int) string {
	if ahead < len(p.tokens) {
		return p.tokens[ahead]
	}
	return ""
}

func (p *parser) next() string {
	token := p.peek(0)
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return token
}

func (p *parser) accept(token string) bool {
	if p.peek(0) != token {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(token string) {
	if !p.accept(token) {
		p.fail("SyntaxError", fmt.Sprintf("unexpected %q", p.peek(0)))
	}
}

func (p *parser) expectNodes(e Expression) {
	if e.kind != nodeSet {
		p.fail("SyntaxError", "a node-set is required")
	}
}

func (p *parser) expression() Expression {
	if p.nesting++; p.nesting > maxNesting {
		p.fail("SyntaxError", "it is nested too deeply")
	}
	defer func() { p.nesting-- }()
	return p.binary(0)
}

// precedence lists the binary operators, the loosest first.
var precedence = [...]struct {
	operators string
	kind      kind
}{{"or", boolean}, {"and", boolean}, {"= !=", boolean}, {"< <= > >=", boolean}, {"+ -", number}, {"* div mod", number}}

func (p *parser) binary(level int) Expression {
	if level == len(precedence) {
		return p.unary()
	}
	first := p.binary(level + 1)
	var operators []string
	var operands []Expression
	for dom.HasToken(precedence[level].operators, p.peek(0)) {
		operators, operands = append(operators, p.next()), append(operands, p.binary(level+1))
	}
	if operators == nil {
		return first
	}
	if operators[0] == "or" || operators[0] == "and" {
		first = first.asBoolean()
	}
	return Expression{kind: precedence[level].kind, evaluate: func(c context) Value {
		value := first.evaluate(c)
		for i, operator := range operators {
			value = operate(operator, value, operands[i], c)
		}
		return value
	}}
}

func (p *parser) unary() Expression {
	sign, signed := 1.0, false
	for p.accept("-") {
		sign, signed = -sign, true
	}
	e := p.union()
	if !signed {
		return e
	}
	return Expression{kind: number, evaluate: func(c context) Value { return sign * Number(e.evaluate(c)) }}
}

func (p *parser) union() Expression {
	paths := []Expression{p.path()}
	for p.accept("|") {
		paths = append(paths, p.path())
	}
	if len(paths) == 1 {
		return paths[0]
	}
	for _, path := range paths {
		p.expectNodes(path)
	}
	return Expression{evaluate: func(c context) Value {
		var nodes []*dom.Node
		for _, path := range paths {
			nodes = append(nodes, path.evaluate(c).([]*dom.Node)...)
		}
		return inDocumentOrder(nodes)
	}}
}

func isLiteral(token string) bool { return len(token) > 1 && strings.ContainsAny(token[:1], `"'`) }

func isNumber(token string) bool { return !math.IsNaN(Number(token)) }

func isName(token string) bool { return dom.IsElementName(token) && token[0] != ':' }

func constant(kind kind, value Value) Expression {
	e := Expression{kind: kind, evaluate: func(context) Value { return value }}
	if position, ok := value.(float64); ok && 1 <= position && position <= math.MaxInt32 {
		e.position = int(position)
	}
	return e
}

// primary reads a literal, a call or a bracketed expression, and reports false at anything else.
func (p *parser) primary() (Expression, bool) {
	switch token := p.peek(0); {
	case isLiteral(token):
		return constant(text, p.next()[1:len(token)-1]), true
	case isNumber(token):
		return constant(number, Number(p.next())), true
	case p.accept("("):
		defer p.expect(")")
		return p.expression(), true
	case p.peek(1) == "(" && !dom.HasToken("node text comment processing-instruction", token):
		return p.call(), true
	}
	return Expression{}, false
}

func (p *parser) call() Expression {
	name := p.next()
	p.next()
	var args []Expression
	for p.err == nil && !p.accept(")") {
		if args != nil {
			p.expect(",")
		}
		args = append(args, p.expression())
	}
	f, known := functions()[name]
	if !known || len(args) < f.least || len(args) > f.most {
		p.fail("SyntaxError", fmt.Sprintf("there is no function %s with %d arguments", name, len(args)))
	}
	p.positional = p.positional || name == "position" || name == "last"
	if (name == "not" || name == "boolean") && args != nil {
		args[0] = args[0].asBoolean()
	}
	if f.takesNodes && args != nil {
		p.expectNodes(args[0])
	}
	return Expression{kind: f.kind, evaluate: func(c context) Value {
		values := make([]Value, len(args))
		for i, arg := range args {
			values[i] = arg.evaluate(c)
		}
		if len(args) == 0 && f.most > 0 {
			values = []Value{[]*dom.Node{c.node}}
		}
		return f.call(c, values)
	}}
}
