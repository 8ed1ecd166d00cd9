package syntax

import (
	"strings"

	"github.com/dop251/goja/file"
)

// The scanner leaves these as statements before an exported declaration, whose
// names are easier to read from the tree.
const (
	exportMark  = "_ẽx"
	defaultMark = "_ďf"
)

// scanner takes import and export out of a text and notes what they said.
type scanner struct {
	lexer
	edits  []edit
	module *Module // nil for a classic script
	failed bool
}

// replaceImportCalls turns import() into a call that goja can parse.
func replaceImportCalls(source string) string {
	if !mayCallImport(source) {
		return source
	}
	s := scanner{lexer: lexer{source: source, operand: true}}
	s.scan()
	return edited(source, s.edits)
}

func mayCallImport(source string) bool {
	for {
		var found bool
		if _, source, found = strings.Cut(source, "import"); !found {
			return false
		}
		if rest := strings.TrimLeft(source, " \t\r\n"); strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, "/") {
			return true
		}
	}
}

// scanModule returns source as the body of a function, line for line.
func scanModule(source, url string) (string, *Module, error) {
	s := scanner{lexer: lexer{source: source, operand: true}, module: &Module{}}
	s.scan()
	if s.failed {
		return "", nil, errorAt(file.NewFile(url, source, 1), s.start, "Unexpected token '"+s.token+"'")
	}
	return edited(source, s.edits), s.module, nil
}

func (s *scanner) scan() {
	for !s.failed && s.next() != "" {
		switch s.keyword() {
		case ")":
			// import(x) { is a method.
			if s.closed.after == "import" && s.peek() != "{" {
				s.renameImport(s.closed.afterAt)
			}
		case "import":
			if s.module == nil {
				break
			}
			if next := s.peek(); next == "." {
				s.renameImport(s.start)
			} else if next != "(" && len(s.open) == 0 {
				s.importDeclaration()
			}
		case "export":
			if s.module != nil && len(s.open) == 0 {
				s.exportDeclaration()
			}
		}
	}
}

func (s *scanner) renameImport(at int) {
	s.edits = append(s.edits, edit{at, at + len("import"), Import})
}

// replace puts text in place of everything from start through the current token.
func (s *scanner) replace(start int, text string) {
	s.edits = append(s.edits, edit{start, s.end, text})
	s.operand = true
}
