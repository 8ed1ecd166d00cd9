package builtin

import (
	_ "embed"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
)

//go:embed asynciteration.js
var asyncIterationSource string

var asyncIterationProgram = native.Program(asyncIterationSource)

func (b *Builtins) asyncIteration() *goja.Object {
	if b.iteration == nil {
		b.iteration = b.load(asyncIterationProgram)
	}
	return b.iteration
}
