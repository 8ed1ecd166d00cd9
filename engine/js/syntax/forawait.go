package syntax

import "github.com/dop251/goja/ast"

// lowerForAwait puts an iterator written in script between the loop and its
// source. goja's loop makes room on the value stack before it calls next or
// return, and indexes past the end if a native one has trimmed the stack since,
// as every goja.Callable does.
func (w *walker) lowerForAwait(loop *ast.ForOfStatement) {
	p := at(loop.For)
	wrap := p.member(Host, "asyncIterable")
	if w.inWith { // its object may hide Host
		wrap = &ast.ConditionalExpression{Test: p.identifier(Host), Consequent: wrap, Alternate: p.arrow(p.identifier("%source"), "%source")}
	}
	loop.Source = p.call(wrap, loop.Source)
	w.forAwait, w.rewritten = true, true
}
