package syntax

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"
)

// channel is the parameter through which a lowered body talks to its generator object.
const channel = "%channel"

func isAsyncGenerator(f *ast.FunctionLiteral) bool { return f.Async && f.Generator }

// lowerAsyncGenerator makes f a plain function that returns
//
//	Host.asyncGenerator(async %channel => { body })
//
// An arrow function keeps this, arguments and super as they were.
func (w *walker) lowerAsyncGenerator(f *ast.FunctionLiteral) {
	p := at(f.Function)
	count, _ := directives(f.Body.List)
	generator := p.host("asyncGenerator", p.asyncArrow(f.Body.List[count:], channel))
	f.Body.List = append(f.Body.List[:count:count], &ast.ReturnStatement{Return: f.Function, Argument: generator})
	f.Async, f.Generator = false, false
	w.rewritten = true
}

// lowerYield waits for the generator's next request. A request to return arrives
// as an exception, which runs finally blocks and closes iterators on its way out.
func lowerYield(yield *ast.YieldExpression) ast.Expression {
	p, value := at(yield.Yield), yield.Argument
	if value == nil {
		value = p.undefined()
	}
	if yield.Delegate {
		// The result comes boxed, because yield* does not wait for it.
		return &ast.DotExpression{Left: p.await(p.call(p.member(channel, "delegate"), value)), Identifier: *p.identifier("value")}
	}
	return &ast.DotExpression{Left: p.await(p.call(p.member(channel, "yield"), p.await(value))), Identifier: *p.identifier("value")}
}

// letReturnPass hides that exception from a catch clause:
//
//	catch (%thrown) { %channel.pass(%thrown); try { throw %thrown } catch … }
func letReturnPass(clause *ast.CatchStatement) *ast.CatchStatement {
	p := at(clause.Catch)
	thrown := p.identifier("%thrown")
	rethrow := p.block(&ast.ThrowStatement{Throw: file.Idx(p), Argument: thrown})
	return &ast.CatchStatement{Catch: clause.Catch, Parameter: thrown, Body: p.block(
		statement(p.call(p.member(channel, "pass"), thrown)),
		&ast.TryStatement{Try: clause.Catch, Body: rethrow, Catch: clause},
	)}
}

// markAsyncGenerator gives a lowered function its name and its prototypes.
func markAsyncGenerator(function ast.Expression, name unistring.String) ast.Expression {
	p := at(function.Idx0())
	return p.host("asyncGeneratorFunction", function, p.text(name.String()))
}

// markAsyncGenerators returns the statements that mark those declared in list.
func markAsyncGenerators(list []ast.Statement) (marks []ast.Statement) {
	for _, s := range list {
		if f := declaredFunction(s); f != nil && isAsyncGenerator(f) {
			marks = append(marks, at(f.Function).discard(markAsyncGenerator(f.Name, f.Name.Name)))
		}
	}
	return marks
}
