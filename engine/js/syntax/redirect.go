package syntax

import (
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"
)

// Some built-ins cannot be replaced in the global object: eval is direct only as
// goja's own, and goja's fast paths test for its own RegExp. So the places that
// use them are sent to the host, which checks at run time what the name holds.

var importName = unistring.NewFromString(Import)

func (w *walker) lowerCall(call *ast.CallExpression) {
	p := at(call.LeftParenthesis)
	switch {
	case w.referrer != "" && isNamed(call.Callee, importName):
		call.Callee = p.host("importer", p.text(w.referrer))
	case isEval(call.Callee) && len(call.ArgumentList) == 1:
		w.callsEval = true
		if _, spread := call.ArgumentList[0].(*ast.SpreadElement); !spread && !w.inWith {
			call.ArgumentList[0] = p.host("evalText", call.ArgumentList[0])
		}
	default:
		w.lowerConstructor(&call.Callee)
	}
}

// isEval recognizes eval, (0, eval) and eval as a property of the global object.
func isEval(callee ast.Expression) bool {
	switch callee := callee.(type) {
	case *ast.SequenceExpression:
		return isNamed(callee.Sequence[len(callee.Sequence)-1], "eval")
	case *ast.DotExpression:
		return callee.Identifier.Name == "eval" &&
			(isNamed(callee.Left, "window") || isNamed(callee.Left, "self") || isNamed(callee.Left, "globalThis"))
	}
	return isNamed(callee, "eval")
}

func isNamed(e ast.Expression, name unistring.String) bool {
	identifier, ok := e.(*ast.Identifier)
	return ok && identifier.Name == name
}

func (w *walker) lowerConstructor(callee *ast.Expression) {
	name, ok := (*callee).(*ast.Identifier)
	if !ok || w.inWith {
		return
	}
	if name.Name == "Function" || name.Name == "RegExp" {
		*callee = at(name.Idx).host(string(name.Name), name)
	}
}

func (w *walker) lowerRegExp(slot *ast.Expression, literal *ast.RegExpLiteral) {
	if strings.ContainsAny(literal.Flags, "dv") {
		p := at(literal.Idx)
		*slot = p.host("regExpLiteral", p.text(literal.Pattern), p.text(literal.Flags))
		w.rewritten = true
	}
}

// computedName stands for a property whose name is not known until run time.
const computedName = "$"

func (w *walker) noteLastMatch(object ast.Expression, name unistring.String) {
	if !isNamed(object, "RegExp") {
		return
	}
	switch name {
	case "input", "lastMatch", "lastParen", "leftContext", "rightContext":
		w.readsLastMatch = true
	default:
		w.readsLastMatch = w.readsLastMatch || strings.HasPrefix(string(name), "$")
	}
}
