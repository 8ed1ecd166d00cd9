// Package syntax compiles today's JavaScript into programs that goja can run.
//
// Text is parsed once, by goja, and what goja lacks is rewritten in the syntax
// tree, so line numbers and Function.prototype.toString stay true. Only import
// and export, which goja's parser refuses, are replaced beforehand, by a scanner.
//
// A few things that goja does slowly are rewritten too: for-in, object literals,
// constructors, and functions that are called where they stand.
//
// Rewritten code calls the members of a global lexical binding named [Host], and
// calls [Import] for import(). Whoever runs a program declares both. Other
// invented names start with "%", which no script can spell.
package syntax

import (
	"errors"
	"fmt"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"
)

// These names can be spelled, because text given to eval needs them. They start
// with "_", which the proxies behind template engines' with statements let pass.
const (
	// Host names the object of helpers.
	Host = "_ĥost"
	// Import names the function behind import(). It is as long as the keyword.
	Import = "_ĩmpt"
)

// Program is compiled code. It is immutable, and any number of runtimes may share it.
type Program struct {
	Code *goja.Program
	// text stands in for Code where goja must do the compiling: see [EvalText].
	text string
	// ReadsLastMatch reports that the code mentions RegExp.$1 or its kin.
	ReadsLastMatch bool
	// Lexicals are the global let bindings that console input expects to exist.
	Lexicals []string
	// Module is set for a module.
	Module *Module
}

// Error is a syntax error. Line is 0 where the place is unknown.
type Error struct {
	Message, URL string
	Line, Column int
}

func (e *Error) Error() string { return e.Message }

// Script compiles a classic script, or finds it in the cache.
func Script(source, url string) (*Program, error) {
	return shared.get(key{scriptKind, url, source}, func() (*Program, error) {
		tree, err := parse(replaceImportCalls(source), url)
		if err != nil {
			return nil, err
		}
		w := walker{referrer: url}
		w.script(tree)
		return w.compile(tree, false)
	})
}

// Function compiles a program whose value is a sloppy function, or finds it in the cache.
func Function(params, body, url string) (*Program, error) {
	source := "(function anonymous(" + params + ") {" + body + "\n})"
	return shared.get(key{functionKind, url, source}, func() (*Program, error) {
		tree, err := parse(replaceImportCalls(source), url)
		if err != nil {
			return nil, err
		}
		if _, ok := onlyExpression(tree).(*ast.FunctionLiteral); !ok {
			return nil, &Error{Message: "Unexpected token }", URL: url}
		}
		var w walker
		w.script(tree)
		return w.compile(tree, false)
	})
}

// RegExp compiles a program whose value is a new regular expression, or finds it in the cache.
func RegExp(pattern, flags string) (*Program, error) {
	return patterns.get(key{url: flags, source: pattern}, func() (*Program, error) {
		literal := &ast.RegExpLiteral{Idx: file.Idx(top), Pattern: pattern, Flags: flags}
		return new(walker).compile(&ast.Program{File: file.NewFile("", "/", int(top)), Body: []ast.Statement{statement(literal)}}, false)
	})
}

func parse(source, url string) (*ast.Program, error) {
	tree, err := goja.Parse(url, source, parser.WithDisableSourceMaps)
	return tree, located(err, url)
}

// asyncPrefix moves the columns of the first line, and no line numbers.
const asyncPrefix = "async()=>{"

// parseAsync parses source as the body of an async function, where await is a keyword.
func parseAsync(source, url string) (*ast.Program, error) {
	if strings.HasPrefix(source, "#!") {
		source = "//" + source[2:]
	}
	tree, err := parse(asyncPrefix+source+"\n}", url)
	if err != nil {
		return nil, err
	}
	wrapper, ok := onlyExpression(tree).(*ast.ArrowFunctionLiteral)
	if !ok {
		return nil, &Error{Message: "Unexpected token }", URL: url}
	}
	tree.Body, tree.DeclarationList = wrapper.Body.(*ast.BlockStatement).List, wrapper.DeclarationList
	return tree, nil
}

func onlyExpression(tree *ast.Program) ast.Expression {
	if len(tree.Body) == 1 {
		if statement, ok := tree.Body[0].(*ast.ExpressionStatement); ok {
			return statement.Expression
		}
	}
	return nil
}

func (w *walker) compile(tree *ast.Program, strict bool) (program *Program, err error) {
	url := tree.File.Name()
	// A fault in goja's compiler fails this script, and not its whole page.
	defer func() {
		if x := recover(); x != nil {
			program, err = nil, &Error{Message: fmt.Sprint("Cannot compile: ", x), URL: url}
		}
	}()
	w.nameTemplates(tree)
	code, err := goja.CompileAST(tree, strict)
	if err != nil {
		return nil, located(err, url)
	}
	return &Program{Code: code, ReadsLastMatch: w.readsLastMatch}, nil
}

func located(err error, url string) error {
	refusal, ok := errors.AsType[*goja.CompilerSyntaxError](err)
	if !ok {
		return err
	}
	if refusal.File == nil {
		return &Error{Message: refusal.Message, URL: url}
	}
	return errorAt(refusal.File, refusal.Offset, refusal.Message)
}

func errorAt(source *file.File, offset int, message string) *Error {
	at := source.Position(offset)
	return &Error{Message: message, URL: source.Name(), Line: at.Line, Column: at.Column}
}
