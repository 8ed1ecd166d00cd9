package syntax

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// power replaces **, for which goja's result depends on the processor.
func power(base, exponent ast.Expression) ast.Expression {
	return at(exponent.Idx0()).host("power", base, exponent)
}

// lowerPowerAssignment rewrites **= where naming the target twice does no harm.
func (w *walker) lowerPowerAssignment(n *ast.AssignExpression) {
	if n.Operator == token.EXPONENT && !w.inWith && isPlain(n.Left) {
		n.Operator, n.Right = token.ASSIGN, power(n.Left, n.Right)
	}
}

func isPlain(e ast.Expression) bool {
	switch e := e.(type) {
	case *ast.Identifier, *ast.ThisExpression, *ast.NumberLiteral, *ast.StringLiteral:
		return true
	case *ast.DotExpression:
		return isPlain(e.Left)
	case *ast.PrivateDotExpression:
		return isPlain(e.Left)
	case *ast.BracketExpression:
		return isPlain(e.Left) && isPlain(e.Member)
	}
	return false
}
