package js

import (
	"strings"

	"github.com/dop251/goja"
)

// RunScript runs a classic script in the global scope and returns its
// completion value. The error is a *goja.Exception or an interrupt.
func (r *Runtime) RunScript(source, url string) (goja.Value, error) {
	return r.turn(func() goja.Value { return must(r.VM.RunScript(url, source)) })
}

// Function compiles a sloppy function in the global scope.
func (r *Runtime) Function(params []string, body, url string) (goja.Value, error) {
	return r.RunScript("(function anonymous("+strings.Join(params, ",")+") {"+body+"\n})", url)
}

// Evaluate runs a caller's script, uncached.
func (r *Runtime) Evaluate(source, url string) (goja.Value, error) {
	return r.RunScript(source, url)
}
