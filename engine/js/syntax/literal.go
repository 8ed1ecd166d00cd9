package syntax

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// goja grows an object one property at a time. From this many on, it pays to have the host make room at once.
const (
	fewestInLiteral     = 3
	fewestInConstructor = 9
	// mostAtOnce keeps a table of data off goja's stack, which never shrinks.
	mostAtOnce = 255
)

// objectLiteral has the host build a literal of plain names and values.
//
//	{a: x, b, c: z}  →  Host.object("a", x, "b", b, "c", z)
func (w *walker) objectLiteral(slot *ast.Expression, literal *ast.ObjectLiteral) {
	awaits := len(w.awaits)
	w.object(literal)
	count := len(literal.Value)
	if count < fewestInLiteral || count > mostAtOnce || len(w.awaits) > awaits || w.inWith { // an await must keep its place
		return
	}
	args := make([]ast.Expression, 0, 2*count)
	for _, property := range literal.Value {
		name, value := plainProperty(property)
		if name == nil || name.Value == "__proto__" || name.Value.AsUtf16() != nil {
			return
		}
		args = append(args, name, value)
	}
	build := &ast.DotExpression{Left: at(literal.LeftBrace).identifier(Host), Identifier: *nowhere.identifier("object")}
	*slot = nowhere.call(build, args...)
}

// plainProperty gives nil for anything but a fixed name with a value that does not take that name.
func plainProperty(property ast.Property) (name *ast.StringLiteral, value ast.Expression) {
	switch property := property.(type) {
	case *ast.PropertyShort:
		if property.Initializer == nil {
			return &ast.StringLiteral{Value: property.Name.Name}, &property.Name
		}
	case *ast.PropertyKeyed:
		switch property.Value.(type) {
		case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral, *ast.ClassLiteral:
			return nil, nil
		}
		if name, ok := property.Key.(*ast.StringLiteral); ok && !property.Computed {
			return name, property.Value
		}
	}
	return nil, nil
}

// reserveProperties starts a function that assigns many properties of this with Host.reserve(this, count).
// It must not be the constructor of a derived class, which has no this yet.
func (w *walker) reserveProperties(f *ast.FunctionLiteral) {
	count := 0
	for _, s := range f.Body.List {
		if s, ok := s.(*ast.ExpressionStatement); ok {
			count += assignmentsToThis(s.Expression)
		}
	}
	if count >= fewestInConstructor && !w.inWith {
		f.Body.List = prepend(f.Body.List, statement(nowhere.host("reserve", &ast.ThisExpression{}, nowhere.number(min(count, mostAtOnce)))))
	}
}

func assignmentsToThis(e ast.Expression) (count int) {
	switch e := e.(type) {
	case *ast.SequenceExpression:
		for _, part := range e.Sequence {
			count += assignmentsToThis(part)
		}
	case *ast.AssignExpression:
		if member, ok := e.Left.(*ast.DotExpression); ok && e.Operator == token.ASSIGN {
			if _, ok := member.Left.(*ast.ThisExpression); ok {
				return 1 + assignmentsToThis(e.Right)
			}
		}
	}
	return count
}
