package builtin

import (
	_ "embed"
	"strings"
	"unicode/utf8"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
	"github.com/hesod/hesod/engine/js/syntax"
)

//go:embed regexp.js
var regExpSource string

var regExpProgram = native.Program(regExpSource)

func (b *Builtins) regExpSupport() *goja.Object {
	if b.regExps == nil {
		b.regExps = b.load(regExpProgram, native.Function(b.vm, "", 1, b.lowerSets), native.Function(b.vm, "", 2, b.locator), native.Function(b.vm, "", 2, b.compiled))
	}
	return b.regExps
}

// TrackLastMatch adds RegExp.$1 and its kin. That takes every regular expression
// in the runtime off goja's fast path, so it waits for code that reads them.
func (b *Builtins) TrackLastMatch() {
	if !b.lastMatch {
		b.lastMatch = true
		native.Call(b.regExpSupport().Get("trackLastMatch"), goja.Undefined())
	}
}

// compiled makes a regular expression from a pattern that the process compiles once: some take milliseconds.
// It gives undefined for what the constructor must convert or refuse.
func (b *Builtins) compiled(call goja.FunctionCall) goja.Value {
	pattern, flags := call.Argument(0), call.Argument(1)
	if goja.IsUndefined(flags) {
		flags = b.vm.ToValue("")
	}
	// A Go string has no lone surrogates.
	if !goja.IsString(pattern) || !goja.IsString(flags) || strings.ContainsRune(pattern.String(), utf8.RuneError) {
		return goja.Undefined()
	}
	program, err := syntax.RegExp(pattern.String(), flags.String())
	if err != nil {
		return goja.Undefined()
	}
	made, err := b.vm.RunProgram(program.Code)
	native.Check(err)
	return made
}

func (b *Builtins) lowerSets(call goja.FunctionCall) goja.Value {
	pattern := call.Argument(0).String()
	lowered, ok := lowerClassSets(pattern)
	if !ok {
		b.throwSyntaxError("Invalid regular expression: /" + pattern + "/v: Invalid character class")
	}
	return b.vm.ToValue(lowered)
}
