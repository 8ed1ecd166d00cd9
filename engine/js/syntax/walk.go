package syntax

import (
	"github.com/dop251/goja/ast"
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
