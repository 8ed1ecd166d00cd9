package syntax

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"
)

// scope walks statement lists that share one block scope.
func (w *walker) scope(lists ...*[]ast.Statement) {
	mark := len(w.declared)
	for _, list := range lists {
		w.declareLexicals(*list)
		w.declareFunctions(*list)
	}
	for _, list := range lists {
		*list = w.statements(w.hoist(*list, mark))
	}
	w.leave(mark)
}

func (w *walker) statements(list []ast.Statement) []ast.Statement {
	marks := markAsyncGenerators(list)
	for i := range list {
		w.statement(&list[i])
	}
	if marks != nil {
		return prepend(list, marks...)
	}
	return list
}

func (w *walker) statement(slot *ast.Statement) {
	mark := len(w.declared)
	switch s := (*slot).(type) {
	case *ast.ExpressionStatement:
		w.expression(&s.Expression)
	case *ast.BlockStatement:
		w.scope(&s.List)
	case *ast.VariableStatement:
		w.variables(s.List)
	case *ast.LexicalDeclaration:
		w.bindings(s.List)
	case *ast.FunctionDeclaration:
		w.reserveProperties(s.Function)
		w.functionLiteral(s.Function)
	case *ast.ClassDeclaration:
		w.class(s.Class)
	case *ast.ReturnStatement:
		w.expression(&s.Argument)
		if w.asyncGenerator && s.Argument != nil {
			s.Argument = at(s.Return).await(s.Argument)
		}
	case *ast.ThrowStatement:
		w.expression(&s.Argument)
	case *ast.IfStatement:
		w.expression(&s.Test)
		w.branch(&s.Consequent)
		w.branch(&s.Alternate)
	case *ast.WhileStatement:
		w.expression(&s.Test)
		w.statement(&s.Body)
	case *ast.DoWhileStatement:
		w.statement(&s.Body)
		w.expression(&s.Test)
	case *ast.ForStatement:
		w.forInitializer(s.Initializer)
		w.expression(&s.Test)
		w.expression(&s.Update)
		w.statement(&s.Body)
	case *ast.ForInStatement:
		w.forIn(slot, s)
	case *ast.ForOfStatement:
		w.forEach(s.Into, &s.Source, &s.Body)
		if s.Await {
			w.lowerForAwait(s)
		}
	case *ast.LabelledStatement:
		w.statement(&s.Statement)
	case *ast.SwitchStatement:
		w.switchStatement(s)
	case *ast.TryStatement:
		w.try(s)
	case *ast.WithStatement:
		w.expression(&s.Object)
		outer := w.inWith
		w.inWith = true
		w.statement(&s.Body)
		w.inWith = outer
	}
	w.leave(mark)
}

func (w *walker) forInitializer(initializer ast.ForLoopInitializer) {
	switch initializer := initializer.(type) {
	case *ast.ForLoopInitializerExpression:
		w.expression(&initializer.Expression)
	case *ast.ForLoopInitializerVarDeclList:
		w.variables(initializer.List)
	case *ast.ForLoopInitializerLexicalDecl:
		eachBinding(initializer.LexicalDeclaration.List, w.declare)
		w.bindings(initializer.LexicalDeclaration.List)
	}
}

func (w *walker) forEach(into ast.ForInto, source *ast.Expression, body *ast.Statement) {
	switch into := into.(type) {
	case *ast.ForIntoVar:
		w.variables([]*ast.Binding{into.Binding})
	case *ast.ForIntoExpression:
		w.pattern(&into.Expression, true)
	case *ast.ForDeclaration:
		eachBound(into.Target, w.declare)
		w.target(into.Target)
	}
	w.expression(source)
	w.statement(body)
}

func (w *walker) switchStatement(s *ast.SwitchStatement) {
	w.expression(&s.Discriminant)
	mark := len(w.declared)
	lists := make([]*[]ast.Statement, len(s.Body))
	for i, clause := range s.Body {
		lists[i] = &clause.Consequent
		w.declareLexicals(clause.Consequent)
		w.declareFunctions(clause.Consequent)
	}
	for _, clause := range s.Body {
		w.expression(&clause.Test)
	}
	w.leave(mark)
	w.scope(lists...)
}

func (w *walker) try(s *ast.TryStatement) {
	w.scope(&s.Body.List)
	if s.Finally != nil {
		w.scope(&s.Finally.List)
	}
	if s.Catch == nil {
		return
	}
	eachBound(s.Catch.Parameter, w.declare)
	w.target(s.Catch.Parameter)
	w.scope(&s.Catch.Body.List)
	if w.asyncGenerator {
		s.Catch = letReturnPass(s.Catch)
	}
}

// variables walks a var declaration that may run any number of times.
func (w *walker) variables(list []*ast.Binding) {
	if w.links != nil {
		eachBinding(list, func(name unistring.String) { w.written(name) })
	}
	w.bindings(list)
}

func (w *walker) bindings(list []*ast.Binding) {
	for _, binding := range list {
		w.target(binding.Target)
		w.initializer(binding.Target, &binding.Initializer)
	}
}
