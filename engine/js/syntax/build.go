package syntax

import (
	"strconv"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// at builds nodes that claim one place in the source.
type at file.Idx

// top is the place of code that stands for nothing in the source.
const top at = 1

// nowhere is no place at all. goja reports a failure at the last place that it compiled, so only such nodes leave
// the places of the code around them as they were.
const nowhere at = 0

func (p at) identifier(name string) *ast.Identifier {
	return &ast.Identifier{Name: unistring.NewFromString(name), Idx: file.Idx(p)}
}

func (p at) text(value string) ast.Expression {
	return &ast.StringLiteral{Value: unistring.NewFromString(value), Idx: file.Idx(p)}
}

func (p at) number(value int) ast.Expression {
	return &ast.NumberLiteral{Idx: file.Idx(p), Literal: strconv.Itoa(value), Value: int64(value)}
}

func (p at) undefined() ast.Expression {
	return &ast.UnaryExpression{Operator: token.VOID, Idx: file.Idx(p), Operand: p.text("")}
}

func (p at) member(object, name string) ast.Expression {
	return &ast.DotExpression{Left: p.identifier(object), Identifier: *p.identifier(name)}
}

func (p at) element(array string, index int) ast.Expression {
	return p.index(p.identifier(array), p.number(index))
}

func (p at) index(object, key ast.Expression) ast.Expression {
	return &ast.BracketExpression{Left: object, Member: key, LeftBracket: file.Idx(p), RightBracket: file.Idx(p)}
}

func (p at) call(callee ast.Expression, args ...ast.Expression) ast.Expression {
	return &ast.CallExpression{Callee: callee, ArgumentList: args, LeftParenthesis: file.Idx(p), RightParenthesis: file.Idx(p)}
}

func (p at) host(helper string, args ...ast.Expression) ast.Expression {
	return p.call(p.member(Host, helper), args...)
}

func (p at) block(list ...ast.Statement) *ast.BlockStatement {
	return &ast.BlockStatement{List: list, LeftBrace: file.Idx(p), RightBrace: file.Idx(p)}
}

func (p at) parameters(names ...string) *ast.ParameterList {
	list := &ast.ParameterList{Opening: file.Idx(p), Closing: file.Idx(p)}
	for _, name := range names {
		list.List = append(list.List, &ast.Binding{Target: p.identifier(name)})
	}
	return list
}

func (p at) arrow(result ast.Expression, params ...string) ast.Expression {
	return &ast.ArrowFunctionLiteral{Start: file.Idx(p), ParameterList: p.parameters(params...), Body: &ast.ExpressionBody{Expression: result}}
}

// asyncArrow has no variables of its own: those in body stay the enclosing function's.
func (p at) asyncArrow(body []ast.Statement, params ...string) ast.Expression {
	return &ast.ArrowFunctionLiteral{Start: file.Idx(p), ParameterList: p.parameters(params...), Body: p.block(body...), Async: true}
}

func (p at) unless(test, value ast.Expression) ast.Expression {
	return &ast.ConditionalExpression{Test: test, Consequent: p.undefined(), Alternate: value}
}

func (p at) yield(value ast.Expression) ast.Expression {
	return &ast.YieldExpression{Yield: file.Idx(p), Argument: value}
}

func (p at) await(value ast.Expression) ast.Expression {
	return &ast.AwaitExpression{Await: file.Idx(p), Argument: value}
}

func (p at) constant(name string, value ast.Expression) ast.Statement {
	return &ast.LexicalDeclaration{Idx: file.Idx(p), Token: token.CONST, List: []*ast.Binding{{Target: p.identifier(name), Initializer: value}}}
}

// quietly assigns without changing the script's completion value.
func (p at) quietly(target ast.BindingTarget, value ast.Expression) ast.Statement {
	return &ast.VariableStatement{Var: file.Idx(p), List: []*ast.Binding{{Target: target, Initializer: value}}}
}

// discard evaluates value without changing the script's completion value.
func (p at) discard(value ast.Expression) ast.Statement {
	nothing := &ast.ObjectPattern{LeftBrace: file.Idx(p), RightBrace: file.Idx(p)}
	return p.quietly(nothing, &ast.SequenceExpression{Sequence: []ast.Expression{value, &ast.ObjectLiteral{LeftBrace: file.Idx(p)}}})
}

func assign(target, value ast.Expression) ast.Expression {
	return &ast.AssignExpression{Operator: token.ASSIGN, Left: target, Right: value}
}

func statement(e ast.Expression) ast.Statement { return &ast.ExpressionStatement{Expression: e} }
