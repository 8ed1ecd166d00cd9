package syntax

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// Module says what a module imports and exports. The value of its program is a
// generator function, so that its declarations exist before its body runs:
//
//	function* (Import, getters, ...imported names) {
//		const values = yield [() => first export, ...]
//		first imported name = values[0], ...
//		the body, with yield in place of top-level await
//	}
//
// getters[i] must be a function that reads import i. A use of that import is
// compiled as name ?? getters[i](), so values[i] can be the value of a binding
// that will never change, to spare the call, and is otherwise undefined.
type Module struct {
	Requests []Request // in source order
	Imports  []Binding
	Exports  []Export  // of the module's own bindings
	Forwards []Binding // exports of other modules' bindings
	Stars    []int     // the requests of export *
	Async    bool      // it has top-level await
}

// Request names another module. Type is that of its import attributes.
type Request struct{ Specifier, Type string }

// Binding takes Name, or the whole namespace, from a request and calls it As.
type Binding struct {
	Request   int
	Name, As  string
	Namespace bool
}

// Export offers the module's binding Local under the name As.
type Export struct {
	Local, As string
	// Stable reports that the binding never changes once it has a value.
	Stable bool
}

const (
	getters = "%getters"
	values  = "%values"
)

// ESModule compiles a module, or finds it in the cache.
func ESModule(source, url string) (*Program, error) {
	return shared.get(key{moduleKind, url, source}, func() (*Program, error) { return compileModule(source, url) })
}

func compileModule(source, url string) (*Program, error) {
	text, m, err := scanModule(source, url)
	if err != nil {
		return nil, err
	}
	tree, err := parseAsync(text, url)
	if err != nil {
		return nil, err
	}
	if message := m.collectExports(tree); message != "" {
		return nil, &Error{Message: message, URL: url}
	}
	var w walker
	w.module(tree, m)
	program, err := w.compile(tree, true)
	if err == nil {
		program.Module = m
	}
	return program, err
}

// module turns tree into the generator function that Module describes.
func (w *walker) module(tree *ast.Program, m *Module) {
	w.strict = true
	w.links = map[unistring.String]*link{}
	params := []string{Import, getters}
	exports := &ast.ArrayLiteral{LeftBracket: file.Idx(top)}
	body := append(markAsyncGenerators(tree.Body), top.constant(values, top.yield(exports)))
	for i, b := range m.Imports {
		w.links[unistring.NewFromString(b.As)] = &link{imported: true, index: i}
		params = append(params, b.As)
		body = append(body, statement(assign(top.identifier(b.As), top.element(values, i))))
	}
	for _, e := range m.Exports {
		w.links[unistring.NewFromString(e.Local)] = &link{}
		exports.Value = append(exports.Value, top.arrow(top.identifier(e.Local)))
	}
	w.asHome(&tree.DeclarationList, func() {
		for _, s := range tree.Body {
			body = append(body, w.moduleStatement(s))
			m.Async = m.Async || w.forAwait || len(w.awaits) > 0
			w.awaits, w.forAwait = nil, false
		}
	})
	for i, e := range m.Exports {
		m.Exports[i].Stable = !w.callsEval && w.links[unistring.NewFromString(e.Local)].writes <= 1
	}
	tree.Body = []ast.Statement{statement(&ast.FunctionLiteral{
		Function: file.Idx(top), ParameterList: top.parameters(params...), Body: top.block(body...),
		DeclarationList: tree.DeclarationList, Generator: true,
	})}
	tree.DeclarationList = nil
}

func (w *walker) moduleStatement(s ast.Statement) ast.Statement {
	if once, ok := s.(*ast.VariableStatement); ok {
		eachBinding(once.List, func(name unistring.String) {
			if l := w.links[name]; l != nil {
				l.writes++
			}
		})
		w.bindings(once.List)
	} else {
		w.statement(&s)
	}
	if w.forAwait {
		// A generator has no form of for await. No declaration can contain one, so
		// the statement loses nothing by moving into a function.
		return statement(top.yield(top.call(top.asyncArrow([]ast.Statement{s}))))
	}
	for _, slot := range w.awaits {
		await := (*slot).(*ast.AwaitExpression)
		*slot = at(await.Await).yield(await.Argument)
	}
	return s
}

// written notes an assignment to name, and reports whether name is an import.
func (w *walker) written(name unistring.String) bool {
	l := w.visible(name)
	if l == nil {
		return false
	}
	l.writes += 2
	return l.imported
}

func importValue(name *ast.Identifier, l *link) ast.Expression {
	p := at(name.Idx)
	return &ast.BinaryExpression{Operator: token.COALESCE, Left: name, Right: p.call(p.element(getters, l.index))}
}

// importTarget is a reference that throws a TypeError when assigned.
func importTarget(name *ast.Identifier) ast.Expression {
	return at(name.Idx).member(Host, name.Name.String()+" (imported)")
}
