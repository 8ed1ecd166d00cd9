package syntax

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// goja's for-in notes every name that it passes, down to those of Object.prototype, which costs more than the few
// keys of the objects that frameworks loop over. So the host lists the keys.
//
//	for (k in source) body  →
//	for (let keys = startKeys(source), next = nextKey, key; (key = next(keys)) !== undefined;) { k = key; body }
func (w *walker) forIn(slot *ast.Statement, loop *ast.ForInStatement) {
	awaits := len(w.awaits)
	w.forEach(loop.Into, &loop.Source, &loop.Body)
	keys, next, key := nowhere.identifier("%keys"), nowhere.identifier("%next"), nowhere.identifier("%key")
	bind := bindKey(loop.Into, key)
	// An await must keep its place, and at the top of a script a loop has a value.
	if bind == nil || len(w.awaits) > awaits || w.global || w.inWith {
		return
	}
	head := []*ast.Binding{
		{Target: keys, Initializer: nowhere.host("startKeys", loop.Source)},
		{Target: next, Initializer: nowhere.member(Host, "nextKey")},
		{Target: key},
	}
	if own, ok := loop.Into.(*ast.ForDeclaration); ok { // the source must find the loop's variable uninitialized
		head = append(head, &ast.Binding{Target: own.Target})
	}
	*slot = &ast.ForStatement{
		For:         loop.For,
		Initializer: &ast.ForLoopInitializerLexicalDecl{LexicalDeclaration: ast.LexicalDeclaration{Idx: loop.For, Token: token.LET, List: head}},
		Test: &ast.BinaryExpression{
			Operator: token.STRICT_NOT_EQUAL, Comparison: true,
			Left: assign(key, nowhere.call(next, keys)), Right: nowhere.undefined(),
		},
		Body: at(loop.For).block(bind, loop.Body),
	}
}

// bindKey gives a loop's variable its value. It is nil unless the variable is a plain name.
func bindKey(into ast.ForInto, key ast.Expression) ast.Statement {
	switch into := into.(type) {
	case *ast.ForIntoVar:
		if name, ok := into.Binding.Target.(*ast.Identifier); ok && into.Binding.Initializer == nil {
			return at(name.Idx).quietly(name, key)
		}
	case *ast.ForIntoExpression:
		if name, ok := into.Expression.(*ast.Identifier); ok {
			return statement(assign(name, key))
		}
	case *ast.ForDeclaration:
		if name, ok := into.Target.(*ast.Identifier); ok {
			declaration := &ast.LexicalDeclaration{Idx: name.Idx, Token: token.LET, List: []*ast.Binding{{Target: name, Initializer: key}}}
			if into.IsConst {
				declaration.Token = token.CONST
			}
			return declaration
		}
	}
	return nil
}
