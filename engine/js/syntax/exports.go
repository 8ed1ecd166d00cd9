package syntax

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"
)

var exportMarkName, defaultMarkName = unistring.NewFromString(exportMark), unistring.NewFromString(defaultMark)

// collectExports adds the declarations that the scanner marked, removes the
// marks, and returns what is wrong with the module's names, if anything.
func (m *Module) collectExports(tree *ast.Program) string {
	var body []ast.Statement
	var mark unistring.String
	for _, s := range tree.Body {
		if e, ok := s.(*ast.ExpressionStatement); ok && mark == "" &&
			(isNamed(e.Expression, exportMarkName) || isNamed(e.Expression, defaultMarkName)) {
			mark = e.Expression.(*ast.Identifier).Name
			continue
		}
		if _, ok := s.(*ast.ReturnStatement); ok {
			return "Illegal return statement"
		}
		if mark != "" && !m.export(s, mark == defaultMarkName) {
			return "Unexpected token 'export'"
		}
		body, mark = append(body, s), ""
	}
	if mark != "" {
		return "Unexpected end of input"
	}
	tree.Body = body
	return m.checkNames(tree)
}

func (m *Module) export(s ast.Statement, isDefault bool) (declares bool) {
	var own *ast.Identifier
	switch s := s.(type) {
	case *ast.FunctionDeclaration:
		own = s.Function.Name
	case *ast.ClassDeclaration:
		own = s.Class.Name
	case *ast.LexicalDeclaration:
		own, _ = s.List[0].Target.(*ast.Identifier)
	case *ast.VariableStatement:
	default:
		return false
	}
	if own != nil && own.Name == defaultMarkName {
		own.Name = "default"
	}
	eachDeclared(s, func(name unistring.String) {
		export := Export{Local: name.String(), As: name.String()}
		if isDefault {
			export.As = "default"
		}
		m.Exports = append(m.Exports, export)
	})
	return true
}

// checkNames also turns the export of an imported name into a forward.
func (m *Module) checkNames(tree *ast.Program) string {
	declared := map[string]bool{}
	declare := func(name unistring.String) { declared[name.String()] = true }
	for _, s := range tree.Body {
		eachDeclared(s, declare)
	}
	for _, declaration := range tree.DeclarationList {
		eachBinding(declaration.List, declare)
	}
	imported := map[string]Binding{}
	for _, b := range m.Imports {
		if _, twice := imported[b.As]; twice || declared[b.As] {
			return "Identifier '" + b.As + "' has already been declared"
		}
		imported[b.As] = b
	}
	var own []Export
	var names []string
	for _, e := range m.Exports {
		if forward, ok := imported[e.Local]; ok {
			forward.As = e.As
			m.Forwards = append(m.Forwards, forward)
		} else if declared[e.Local] {
			own, names = append(own, e), append(names, e.As)
		} else {
			return "Export '" + e.Local + "' is not defined in module"
		}
	}
	m.Exports = own
	for _, b := range m.Forwards {
		names = append(names, b.As)
	}
	slices.Sort(names)
	for i := 1; i < len(names); i++ {
		if names[i] == names[i-1] {
			return "Duplicate export of '" + names[i] + "'"
		}
	}
	return ""
}
