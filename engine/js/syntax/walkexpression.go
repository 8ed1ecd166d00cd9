package syntax

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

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
		w.spreadCall(n)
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
