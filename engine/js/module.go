package js

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/syntax"
)

// Module is a module with everything that it imports.
type Module struct {
	runtime  *Runtime
	url      string
	program  *syntax.Program // nil for JSON
	json     goja.Value
	info     *syntax.Module
	requests []moduleKey
	broken   error // why it could not be compiled

	status    status
	offers    map[string]offer // its exports by name, without export *
	imports   []origin
	getters   []goja.Value // one for each of info.Exports
	body      *goja.Object // the generator that syntax.Module describes
	namespace *goja.Object

	evaluation
}

type status uint8

const (
	unlinked status = iota
	linked
	evaluating
	evaluatingAsync
	evaluated
)

func (m *Module) dependency(request int) *Module {
	return m.runtime.modules[m.requests[request]].module
}
