package syntax

import (
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"
)

// Console compiles input as a browser's console does, or finds it in the cache. Text in
// braces is an object if it can be one. Top-level let, const and class only
// assign, to Program.Lexicals, so they can be repeated. With top-level await the
// program's value is a promise of its last expression.
func Console(source, url string) (*Program, error) {
	return inputs.get(key{url: url, source: source}, func() (*Program, error) { return objectOrCode(replaceImportCalls(source), url) })
}

func objectOrCode(source, url string) (*Program, error) {
	if text := strings.TrimRight(strings.TrimSpace(source), ";"); strings.HasPrefix(text, "{") && strings.HasSuffix(text, "}") {
		if program, err := console("("+strings.TrimRight(source, "; \t\r\n")+")", url); err == nil {
			return program, nil
		}
	}
	return console(source, url)
}

func console(source, url string) (*Program, error) {
	if strings.Contains(source, "await") {
		if tree, err := parseAsync(source, url); err == nil {
			var w walker
			w.script(tree)
			if w.forAwait || len(w.awaits) > 0 {
				return w.console(tree, true)
			}
		}
	}
	tree, err := parse(source, url)
	if err != nil {
		return nil, err
	}
	var w walker
	w.script(tree)
	return w.console(tree, false)
}

func (w *walker) console(tree *ast.Program, awaits bool) (*Program, error) {
	var lexicals []string
	for i, s := range tree.Body {
		eachLexical(s, func(name unistring.String) { lexicals = append(lexicals, name.String()) })
		switch s := s.(type) {
		case *ast.ClassDeclaration:
			tree.Body[i] = at(s.Class.Class).quietly(s.Class.Name, s.Class)
		case *ast.LexicalDeclaration:
			for _, binding := range s.List {
				if binding.Initializer == nil {
					binding.Initializer = at(s.Idx).undefined()
				}
			}
			tree.Body[i] = &ast.VariableStatement{Var: s.Idx, List: s.List}
		}
	}
	if awaits {
		tree.Body = runAsync(tree.Body)
	}
	program, err := w.compile(tree, false)
	if err == nil {
		program.Lexicals = lexicals
	}
	return program, err
}

// runAsync moves everything but the global functions into an async function.
func runAsync(list []ast.Statement) []ast.Statement {
	count, _ := directives(list)
	global := list[:count:count]
	var body []ast.Statement
	for _, s := range list[count:] {
		if declaredFunction(s) != nil {
			global = append(global, s)
		} else if _, empty := s.(*ast.EmptyStatement); !empty {
			body = append(body, s)
		}
	}
	if last, ok := body[len(body)-1].(*ast.ExpressionStatement); ok {
		body[len(body)-1] = &ast.ReturnStatement{Return: file.Idx(top), Argument: last.Expression}
	}
	return append(global, statement(top.call(top.asyncArrow(body))))
}
