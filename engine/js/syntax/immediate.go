package syntax

import (
	"slices"
	"strconv"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// Minifiers move a function that is called in one place to that place, where goja makes a new object of it for each
// call. If it uses nothing of the function around it, the first object serves for as long as what it does use lasts.
//
//	(function (a) { … })(x)  →  (kept || (kept = function (a) { … }))(x)
//
// Nothing can tell, in strict code: there a function reaches its own object only by its name, and no eval, with or
// function in a block adds a name that the walker does not see. The price is that the first call's scope is kept.

// home is the body of a strict function, or of a module, that can hold such variables.
type home struct {
	// names is where, in walker.declared, those end that exist once for each run of the body.
	names int
	kept  []*ast.Binding
}

// These stand among the declared names for what else a function can take from around it.
const (
	thisName    unistring.String = "this" // with arguments, super and new.target
	privateName unistring.String = "#"
)

// reach tracks what one function uses of the names around it.
type reach struct {
	own       int // where its own names begin in walker.declared
	innermost int // the last of the others that it uses, or -1
}

// use notes that the code being walked depends on what a name is bound to.
func (w *walker) use(name unistring.String) {
	if len(w.reaches) == 0 {
		return
	}
	index, found := w.innermost[name]
	switch name {
	case "eval":
		for i := range w.reaches {
			w.reaches[i].innermost = w.reaches[i].own
		}
	case "arguments":
		w.use(thisName)
	}
	for i := len(w.reaches) - 1; found && i >= 0 && index < w.reaches[i].own; i-- {
		w.reaches[i].innermost = max(w.reaches[i].innermost, index)
	}
}

// callee walks what a call calls.
func (w *walker) callee(slot *ast.Expression) {
	own := len(w.declared)
	outer := w.homes[:max(0, len(w.homes)-w.ownHomes)]
	switch f := (*slot).(type) {
	case *ast.ArrowFunctionLiteral:
	case *ast.FunctionLiteral:
		if f.Generator { // what it returns inherits from its prototype
			outer = nil
		} else if f.Name != nil {
			own++
		}
	default:
		outer = nil
	}
	if len(outer) == 0 {
		w.reference(slot)
		return
	}
	w.reaches = append(w.reaches, reach{own, -1})
	w.expression(slot)
	last := len(w.reaches) - 1
	innermost := w.reaches[last].innermost
	w.reaches = w.reaches[:last]
	if i := slices.IndexFunc(outer, func(h *home) bool { return innermost < h.names }); i >= 0 {
		*slot = outer[i].keep(*slot)
	}
}

func (h *home) keep(function ast.Expression) ast.Expression {
	kept := at(function.Idx0()).identifier("%kept" + strconv.Itoa(int(function.Idx0())))
	h.kept = append(h.kept, &ast.Binding{Target: kept})
	unnamed := &ast.SequenceExpression{Sequence: []ast.Expression{nowhere.number(0), function}}
	return &ast.BinaryExpression{Operator: token.LOGICAL_OR, Left: kept, Right: assign(kept, unnamed)}
}

// asHome runs walk over a strict body whose names are all declared, and adds what it comes to keep to its variables.
func (w *walker) asHome(variables *[]*ast.VariableDeclaration, walk func()) {
	h := &home{names: len(w.declared)}
	w.homes, w.ownHomes = append(w.homes, h), 1
	walk()
	w.homes = w.homes[:len(w.homes)-1]
	if h.kept != nil {
		*variables = append(*variables, &ast.VariableDeclaration{Var: file.Idx(top), List: h.kept})
	}
}
