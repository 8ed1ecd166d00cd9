package syntax

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// walker visits a tree once, tracking scopes, and hands the nodes that need
// rewriting to the other files of this package.
type walker struct {
	frame
	declared  []unistring.String       // in the scopes now open, outermost first
	innermost map[unistring.String]int // the last place of each name in declared
	hidden    []int                    // for each of declared, the place before that, or -1
	homes     []*home                  // outermost first
	reaches   []reach                  // of the functions that are being walked as callees
	links     map[unistring.String]*link
	referrer  string // the URL that import() is relative to, in a classic script

	rewritten      bool // the text has something that goja refuses or gets wrong
	readsLastMatch bool
	callsEval      bool
	mendsChain     bool
	templates      []taggedTemplate
}

func (w *walker) script(tree *ast.Program) {
	_, w.strict = directives(tree.Body)
	w.global = true
	w.declareLexicals(tree.Body)
	tree.Body = w.statements(tree.Body)
	w.declareHoisted(&tree.Body, &tree.DeclarationList)
}

// function walks parameters and a body, which is nil for a concise arrow function.
func (w *walker) function(params *ast.ParameterList, body *ast.BlockStatement, result *ast.Expression, variables *[]*ast.VariableDeclaration, asyncGenerator bool) {
	outer, mark := w.frame, len(w.declared)
	w.frame = frame{strict: outer.strict, inWith: outer.inWith, asyncGenerator: asyncGenerator}
	declareParameters := func() {
		eachBinding(params.List, w.declare)
		eachBound(params.Rest, w.declare)
	}
	if params != nil {
		declareParameters()
		w.bindings(params.List)
		w.pattern(&params.Rest, false)
	}
	if body == nil {
		w.expression(result)
	} else {
		if _, strict := directives(body.List); strict {
			w.strict = true
		}
		for _, declaration := range *variables {
			eachBinding(declaration.List, w.declare)
		}
		w.declareFunctions(body.List)
		w.reserved = len(w.declared)
		if params != nil && !w.strict {
			declareParameters()
		}
		w.declareLexicals(body.List)
		walk := func() { body.List = w.statements(body.List) }
		if w.strict {
			w.asHome(variables, walk)
		} else {
			walk()
		}
		w.declareHoisted(&body.List, variables)
	}
	w.leave(mark)
	w.frame = outer
}

func (w *walker) functionLiteral(f *ast.FunctionLiteral) {
	mark := len(w.declared)
	w.declare(thisName)
	w.function(f.ParameterList, f.Body, nil, &f.DeclarationList, isAsyncGenerator(f))
	w.leave(mark)
	if isAsyncGenerator(f) {
		w.lowerAsyncGenerator(f)
	}
}

func (w *walker) class(class *ast.ClassLiteral) {
	mark, strict := len(w.declared), w.strict
	w.strict = true
	if class.Name != nil {
		w.declare(class.Name.Name)
	}
	w.expression(&class.SuperClass)
	w.declare(privateName)
	for _, element := range class.Body {
		switch element := element.(type) {
		case *ast.FieldDefinition:
			w.key(&element.Key, element.Computed)
			w.classCode(nil, &element.Initializer, nil)
		case *ast.MethodDefinition:
			w.key(&element.Key, element.Computed)
			if class.SuperClass == nil {
				w.reserveProperties(element.Body)
			}
			w.functionLiteral(element.Body)
		case *ast.ClassStaticBlock:
			w.classCode(element.Block, nil, &element.DeclarationList)
		}
	}
	w.strict = strict
	w.leave(mark)
}

// classCode walks a static block or a field's initializer, which is a method in all but looks.
func (w *walker) classCode(block *ast.BlockStatement, value *ast.Expression, variables *[]*ast.VariableDeclaration) {
	mark := len(w.declared)
	w.declare(thisName)
	w.function(nil, block, value, variables, false)
	w.leave(mark)
}

func (w *walker) key(key *ast.Expression, computed bool) {
	if computed {
		w.expression(key)
	}
}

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

func (w *walker) target(target ast.Expression) {
	if _, ok := target.(ast.Pattern); ok {
		pattern := target
		w.pattern(&pattern, false)
	}
}

// pattern walks the left of a declaration or, if assigns, of an assignment.
func (w *walker) pattern(slot *ast.Expression, assigns bool) {
	switch n := (*slot).(type) {
	case *ast.Identifier:
		w.use(n.Name)
		if assigns && w.written(n.Name) {
			*slot = importTarget(n)
		}
	case *ast.AssignExpression:
		w.pattern(&n.Left, assigns)
		w.expression(&n.Right)
	case *ast.ArrayPattern:
		for i := range n.Elements {
			w.pattern(&n.Elements[i], assigns)
		}
		w.pattern(&n.Rest, assigns)
	case *ast.ObjectPattern:
		for i, property := range n.Properties {
			switch property := property.(type) {
			case *ast.PropertyKeyed:
				w.key(&property.Key, property.Computed)
				w.pattern(&property.Value, assigns)
			case *ast.PropertyShort:
				w.use(property.Name.Name)
				w.expression(&property.Initializer)
				if assigns && w.written(property.Name.Name) {
					n.Properties[i] = longhand(&property.Name, importTarget(&property.Name))
				}
			}
		}
		w.pattern(&n.Rest, assigns)
	default:
		w.expression(slot)
	}
}

func (w *walker) expressions(list []ast.Expression) {
	for i := range list {
		w.expression(&list[i])
	}
}

func (w *walker) expression(slot *ast.Expression) {
	switch n := (*slot).(type) {
	case *ast.Identifier:
		w.use(n.Name)
		if l := w.visible(n.Name); l != nil && l.imported {
			*slot = importValue(n, l)
		}
	case *ast.ThisExpression, *ast.SuperExpression, *ast.MetaProperty:
		w.use(thisName)
	case *ast.PrivateIdentifier:
		w.use(privateName)
	case *ast.DotExpression:
		w.noteLastMatch(n.Left, n.Identifier.Name)
		w.expression(&n.Left)
	case *ast.PrivateDotExpression:
		w.use(privateName)
		w.expression(&n.Left)
	case *ast.BracketExpression:
		w.noteLastMatch(n.Left, computedName)
		w.expression(&n.Left)
		w.expression(&n.Member)
	case *ast.CallExpression:
		w.callee(&n.Callee)
		w.expressions(n.ArgumentList)
		w.lowerCall(n)
	case *ast.NewExpression:
		w.expression(&n.Callee)
		w.expressions(n.ArgumentList)
		w.lowerConstructor(&n.Callee)
	case *ast.AssignExpression:
		w.pattern(&n.Left, true)
		w.initializer(n.Left, &n.Right)
		w.lowerPowerAssignment(n)
	case *ast.BinaryExpression:
		w.expression(&n.Left)
		w.expression(&n.Right)
		if n.Operator == token.EXPONENT && !w.inWith {
			*slot = power(n.Left, n.Right)
		}
	case *ast.UnaryExpression:
		switch chain, isChain := n.Operand.(*ast.OptionalChain); {
		case n.Operator == token.INCREMENT || n.Operator == token.DECREMENT:
			w.pattern(&n.Operand, true)
		case n.Operator == token.DELETE && isChain:
			w.optionalChain(slot, chain)
		default:
			w.expression(&n.Operand)
		}
	case *ast.ConditionalExpression:
		w.expression(&n.Test)
		w.expression(&n.Consequent)
		w.expression(&n.Alternate)
	case *ast.SequenceExpression:
		w.expressions(n.Sequence)
	case *ast.ArrayLiteral:
		w.expressions(n.Value)
	case *ast.ObjectLiteral:
		w.objectLiteral(slot, n)
	case *ast.TemplateLiteral:
		w.template(slot, n)
	case *ast.SpreadElement:
		w.expression(&n.Expression)
	case *ast.OptionalChain:
		w.optionalChain(slot, n)
	case *ast.Optional:
		w.optionalLink(n)
	case *ast.FunctionLiteral:
		w.functionExpression(slot, n, "")
	case *ast.ArrowFunctionLiteral:
		if concise, ok := n.Body.(*ast.ExpressionBody); ok {
			w.function(n.ParameterList, nil, &concise.Expression, nil, false)
		} else {
			w.function(n.ParameterList, n.Body.(*ast.BlockStatement), nil, &n.DeclarationList, false)
		}
	case *ast.ClassLiteral:
		w.class(n)
	case *ast.AwaitExpression:
		w.expression(&n.Argument)
		w.awaits = append(w.awaits, slot)
	case *ast.YieldExpression:
		w.yields++
		w.expression(&n.Argument)
		if w.asyncGenerator {
			*slot = lowerYield(n)
		} else if n.Delegate && !w.inWith {
			// goja delegates in Go, past its limit on the depth of calls.
			n.Argument = at(n.Yield).host("delegate", n.Argument)
		}
	case *ast.RegExpLiteral:
		w.lowerRegExp(slot, n)
	}
}

// initializer walks a value that takes its name from target if it has none.
func (w *walker) initializer(target ast.Expression, slot *ast.Expression) {
	f, isFunction := (*slot).(*ast.FunctionLiteral)
	if name, ok := target.(*ast.Identifier); ok && isFunction {
		w.functionExpression(slot, f, name.Name)
	} else {
		w.expression(slot)
	}
}

func (w *walker) functionExpression(slot *ast.Expression, f *ast.FunctionLiteral, name unistring.String) {
	mark := len(w.declared)
	if f.Name != nil {
		name = f.Name.Name
		w.declare(name)
	}
	if isAsyncGenerator(f) {
		*slot = markAsyncGenerator(f, name)
	}
	w.reserveProperties(f)
	w.functionLiteral(f)
	w.leave(mark)
}

func (w *walker) object(object *ast.ObjectLiteral) {
	for i, property := range object.Value {
		switch property := property.(type) {
		case *ast.PropertyKeyed:
			w.key(&property.Key, property.Computed)
			if property.Kind == ast.PropertyKindValue {
				w.expression(&property.Value)
			} else {
				w.functionLiteral(property.Value.(*ast.FunctionLiteral))
			}
		case *ast.PropertyShort:
			w.use(property.Name.Name)
			if l := w.visible(property.Name.Name); l != nil && l.imported {
				object.Value[i] = longhand(&property.Name, importValue(&property.Name, l))
			}
		case *ast.SpreadElement:
			w.expression(&property.Expression)
		}
	}
}

func longhand(name *ast.Identifier, value ast.Expression) ast.Property {
	return &ast.PropertyKeyed{Key: at(name.Idx).text(name.Name.String()), Kind: ast.PropertyKindValue, Value: value}
}
