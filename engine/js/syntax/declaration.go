package syntax

import (
	"strings"

	"github.com/dop251/goja/ast"
)

// This is the grammar of import and export declarations, which goja's parser lacks.

func (s *scanner) importDeclaration() {
	start := s.start
	var bindings []Binding
	if !isString(s.peek()) {
		clause := s.peek() == "*" || s.peek() == "{"
		if !clause {
			bindings = append(bindings, Binding{Name: "default", As: s.identifier()})
			clause = s.accept(",")
		}
		if clause && s.accept("*") {
			s.expect("as")
			bindings = append(bindings, Binding{Namespace: true, As: s.identifier()})
		} else if clause {
			bindings = append(bindings, s.namedBindings()...)
		}
		s.expect("from")
	}
	s.module.Imports = append(s.module.Imports, s.from(bindings)...)
	s.replace(start, ";")
}

func (s *scanner) exportDeclaration() {
	start, m := s.start, s.module
	switch {
	case s.accept("default"):
		s.exportDefault(start)
		return
	case s.accept("*"):
		if s.accept("as") {
			namespace := Binding{Namespace: true, As: s.name()}
			s.expect("from")
			m.Forwards = append(m.Forwards, s.from([]Binding{namespace})...)
		} else {
			s.expect("from")
			m.Stars = append(m.Stars, s.request())
		}
	case s.peek() == "{":
		bindings := s.namedBindings()
		if s.accept("from") {
			m.Forwards = append(m.Forwards, s.from(bindings)...)
			break
		}
		for _, b := range bindings {
			m.Exports = append(m.Exports, Export{Local: b.Name, As: b.As})
		}
	default:
		s.replace(start, exportMark+";")
		return
	}
	s.replace(start, ";")
}

// exportDefault gives what has no name of its own the name defaultMark.
func (s *scanner) exportDefault(start int) {
	ahead := s.lexer
	head := ahead.next()
	if head == "async" {
		if end := ahead.end; ahead.next() == "function" && !strings.Contains(s.source[end:ahead.start], "\n") {
			head = "function"
		}
	}
	if head != "function" && head != "class" {
		s.replace(start, ";"+defaultMark+";const "+defaultMark+"=")
		return
	}
	s.replace(start, ";"+defaultMark+";")
	if ahead.peek() == "*" {
		ahead.next()
	}
	if next := ahead.peek(); next == "(" || next == "{" || next == "extends" {
		s.edits = append(s.edits, edit{ahead.end, ahead.end, " " + defaultMark + " "})
	}
}

func (s *scanner) namedBindings() (bindings []Binding) {
	for s.expect("{"); !s.failed && !s.accept("}"); {
		name := s.name()
		binding := Binding{Name: name, As: name}
		if s.accept("as") {
			binding.As = s.name()
		}
		bindings = append(bindings, binding)
		if s.peek() != "}" {
			s.expect(",")
		}
	}
	return bindings
}

// from reads the module that bindings come from.
func (s *scanner) from(bindings []Binding) []Binding {
	request := s.request()
	for i := range bindings {
		bindings[i].Request = request
	}
	return bindings
}

func (s *scanner) request() int {
	s.require(isString(s.peek()))
	request := Request{Specifier: s.name()}
	if s.accept("with") {
		for s.expect("{"); !s.failed && !s.accept("}"); s.accept(",") {
			s.require(s.name() == "type")
			s.expect(":")
			request.Type = s.name()
		}
	}
	s.module.Requests = append(s.module.Requests, request)
	return len(s.module.Requests) - 1
}

func (s *scanner) identifier() string {
	s.require(!isString(s.peek()))
	return s.name()
}

// name reads an identifier or a string.
func (s *scanner) name() string {
	if s.failed {
		return ""
	}
	text := s.next()
	quoted := isString(text)
	s.failed = !quoted && (text == "" || !isWordByte(text[0]) || text[0] >= '0' && text[0] <= '9')
	if strings.Contains(text, `\`) {
		return s.unescape(text)
	}
	if quoted {
		return text[1 : len(text)-1]
	}
	return text
}

func (s *scanner) unescape(text string) string {
	if tree, err := parse(text, ""); err == nil {
		switch literal := onlyExpression(tree).(type) {
		case *ast.StringLiteral:
			return literal.Value.String()
		case *ast.Identifier:
			return literal.Name.String()
		}
	}
	s.failed = true
	return ""
}

func isString(token string) bool { return len(token) >= 2 && (token[0] == '"' || token[0] == '\'') }

func (s *scanner) accept(token string) bool {
	return !s.failed && s.peek() == token && s.next() == token
}

func (s *scanner) expect(token string) { s.require(s.accept(token)) }

// require fails at the next token, and stays there.
func (s *scanner) require(ok bool) {
	if !ok && !s.failed {
		s.next()
		s.failed = true
	}
}
