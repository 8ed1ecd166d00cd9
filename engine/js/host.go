package js

import (
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
	"github.com/hesod/hesod/engine/js/syntax"
)

// host is the object that rewritten code knows as syntax.Host. Each member is
// made on first use. It refuses assignment, which is how assigning to an
// imported name comes to throw.
type host struct {
	runtime *Runtime
	members map[string]goja.Value
}

func (h *host) Get(name string) goja.Value {
	member, made := h.members[name]
	if !made {
		if h.members == nil {
			h.members = map[string]goja.Value{}
		}
		member = h.runtime.helper(name)
		h.members[name] = member
	}
	return member
}

func (*host) Set(string, goja.Value) bool { return false }
func (*host) Has(string) bool             { return false }
func (*host) Delete(string) bool          { return false }
func (*host) Keys() []string              { return nil }

var functionTemplate = sync.OnceValue(func() *native.Template { return native.NewTemplate(native.Signature("Function", 1)...) })

func (r *Runtime) helper(name string) goja.Value {
	switch name {
	case "importer":
		return r.native(func(call goja.FunctionCall) goja.Value { return r.importer(call.Argument(0).String()) })
	case "evalText":
		return r.native(func(call goja.FunctionCall) goja.Value { return r.evalText(call.Argument(0)) })
	case "Function":
		construct := functionTemplate().Constructor(r.VM, r.constructFunction)
		return r.native(func(call goja.FunctionCall) goja.Value {
			if call.Argument(0).SameAs(r.kit.intrinsics.Get("Function")) {
				return construct
			}
			return call.Argument(0)
		})
	}
	return r.builtins.Helper(name)
}

func (r *Runtime) evalText(argument goja.Value) goja.Value {
	if !goja.IsString(argument) {
		return argument
	}
	source := argument.String()
	text, readsLastMatch := syntax.EvalText(source)
	if readsLastMatch {
		r.builtins.TrackLastMatch()
	}
	if text == source {
		return argument // with its lone surrogates, which a Go string loses
	}
	return r.VM.ToValue(text)
}

// constructFunction is the Function constructor, with lowering and the cache.
func (r *Runtime) constructFunction(call goja.ConstructorCall) *goja.Object {
	parts := make([]string, max(len(call.Arguments), 1))
	for i, argument := range call.Arguments {
		parts[i] = argument.ToString().String()
	}
	last := len(parts) - 1
	return r.run(syntax.Function(strings.Join(parts[:last], ",")+"\n", "\n"+parts[last], "")).(*goja.Object)
}
