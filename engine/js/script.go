package js

import (
	"errors"
	"fmt"
	"strings"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
	"github.com/hesod/hesod/engine/js/syntax"
)

// RunScript runs a classic script in the global scope and returns its
// completion value. The error is a *goja.Exception or an interrupt. import() in
// the script is relative to url, or to the Loader's base if url is not a URL.
func (r *Runtime) RunScript(source, url string) (goja.Value, error) {
	return r.turn(func() goja.Value { return r.runGlobal(syntax.Script(source, url)) })
}

// Function compiles a sloppy function in the global scope, as for an event
// handler attribute.
func (r *Runtime) Function(params []string, body, url string) (goja.Value, error) {
	return r.turn(func() goja.Value { return r.run(syntax.Function(strings.Join(params, ","), body, url)) })
}

// Evaluate is RunScript as a browser's console has it: top-level let, const and
// class may be repeated from call to call (and are all assignable), {a: 1} is an
// object, and top-level await makes the result a promise of the last expression.
func (r *Runtime) Evaluate(source, url string) (goja.Value, error) {
	return r.turn(func() goja.Value { return r.runGlobal(syntax.Console(source, url)) })
}

// runGlobal is run for a program that may declare globals.
func (r *Runtime) runGlobal(program *syntax.Program, err error) goja.Value {
	native.ForgetDeletedGlobals(r.VM)
	return r.run(program, err)
}

// run runs what a compiler returned, and throws its error or the program's.
func (r *Runtime) run(program *syntax.Program, err error) goja.Value {
	if err != nil {
		panic(r.syntaxError(err))
	}
	if program.ReadsLastMatch {
		r.builtins.TrackLastMatch()
	}
	for _, name := range program.Lexicals {
		if !r.consoleNames[name] {
			native.Must(r.VM.RunString("let " + name))
			if r.consoleNames == nil {
				r.consoleNames = map[string]bool{}
			}
			r.consoleNames[name] = true
		}
	}
	return native.Must(r.VM.RunProgram(program.Code))
}

// syntaxError makes a SyntaxError whose stack is the place of the mistake.
func (r *Runtime) syntaxError(err error) *goja.Object {
	thrown := r.newError("SyntaxError", err.Error())
	if at, ok := errors.AsType[*syntax.Error](err); ok && at.URL != "" {
		native.Check(thrown.Set("stack", fmt.Sprintf("SyntaxError: %s\n    at %s:%d:%d", at.Message, at.URL, at.Line, at.Column)))
	}
	return thrown
}
