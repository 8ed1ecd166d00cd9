package syntax

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"
)

// frame is what the walker knows of the function that it is in.
type frame struct {
	strict, global, asyncGenerator bool
	inWith                         bool // any name may be a property of some object
	// reserved is where, in walker.declared, the names begin that stop a function
	// in a block from becoming a variable of this one.
	reserved int
	hoisted  []string
	// awaits are the places of this function's own await expressions.
	awaits   []*ast.Expression
	yields   int
	forAwait bool
	ownHomes int // 1 if this function is the last of walker.homes
}

// link is a name at the top of a module that is imported or exported.
type link struct {
	imported bool
	index    int // in Module.Imports
	// writes is 1 after the one initializer that a stable binding may have.
	writes int
}

// visible returns the link that name refers to here, if any.
func (w *walker) visible(name unistring.String) *link {
	if l := w.links[name]; l != nil {
		if _, hidden := w.innermost[name]; !hidden {
			return l
		}
	}
	return nil
}

func (w *walker) declare(name unistring.String) {
	if w.innermost == nil {
		w.innermost = map[unistring.String]int{}
	}
	hidden, ok := w.innermost[name]
	if !ok {
		hidden = -1
	}
	w.innermost[name] = len(w.declared)
	w.declared, w.hidden = append(w.declared, name), append(w.hidden, hidden)
}

// leave ends the scopes that began when len(w.declared) was mark.
func (w *walker) leave(mark int) {
	for i := len(w.declared) - 1; i >= mark; i-- {
		if w.hidden[i] < 0 {
			delete(w.innermost, w.declared[i])
		} else {
			w.innermost[w.declared[i]] = w.hidden[i]
		}
	}
	w.declared, w.hidden = w.declared[:mark], w.hidden[:mark]
}

// eachBound visits the names that a binding target declares.
func eachBound(target ast.Expression, visit func(unistring.String)) {
	switch target := target.(type) {
	case *ast.Identifier:
		visit(target.Name)
	case *ast.AssignExpression:
		eachBound(target.Left, visit)
	case *ast.PropertyShort:
		visit(target.Name.Name)
	case *ast.PropertyKeyed:
		eachBound(target.Value, visit)
	case *ast.ArrayPattern:
		for _, element := range target.Elements {
			eachBound(element, visit)
		}
		eachBound(target.Rest, visit)
	case *ast.ObjectPattern:
		for _, property := range target.Properties {
			eachBound(property, visit)
		}
		eachBound(target.Rest, visit)
	}
}

func eachBinding(list []*ast.Binding, visit func(unistring.String)) {
	for _, binding := range list {
		eachBound(binding.Target, visit)
	}
}

// eachLexical visits the names of a let, const or class statement.
func eachLexical(s ast.Statement, visit func(unistring.String)) {
	switch s := s.(type) {
	case *ast.LexicalDeclaration:
		eachBinding(s.List, visit)
	case *ast.ClassDeclaration:
		visit(s.Class.Name.Name)
	}
}

// eachDeclared visits the names of any declaration.
func eachDeclared(s ast.Statement, visit func(unistring.String)) {
	eachLexical(s, visit)
	if function := declaredFunction(s); function != nil {
		visit(function.Name.Name)
	} else if variables, ok := s.(*ast.VariableStatement); ok {
		eachBinding(variables.List, visit)
	}
}

func declaredFunction(s ast.Statement) *ast.FunctionLiteral {
	if declaration, ok := s.(*ast.FunctionDeclaration); ok {
		return declaration.Function
	}
	return nil
}

func (w *walker) declareLexicals(list []ast.Statement) {
	for _, s := range list {
		eachLexical(s, w.declare)
	}
}

func (w *walker) declareFunctions(list []ast.Statement) {
	for _, s := range list {
		if function := declaredFunction(s); function != nil {
			w.declare(function.Name.Name)
		}
	}
}

// directives counts the leading string statements, and looks for "use strict".
func directives(list []ast.Statement) (count int, strict bool) {
	for _, s := range list {
		expression, ok := s.(*ast.ExpressionStatement)
		if !ok {
			break
		}
		text, ok := expression.Expression.(*ast.StringLiteral)
		if !ok {
			break
		}
		count++
		strict = strict || text.Literal == `"use strict"` || text.Literal == `'use strict'`
	}
	return count, strict
}

func prepend(list []ast.Statement, first ...ast.Statement) []ast.Statement {
	count, _ := directives(list)
	return slices.Insert(list, count, first...)
}
