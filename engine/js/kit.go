package js

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
	"github.com/hesod/hesod/engine/js/syntax"
)

// kit holds what Go cannot ask of goja directly. It is made before any page
// script runs, so a page that replaces a global does not change it.
type kit struct {
	call, await, preventExtensions, parseJSON goja.Callable

	entered    *goja.Object // the native function that runs Runtime.entering
	intrinsics *goja.Object
}

var kitProgram = native.Program(kitSource)

const kitSource = `let ` + syntax.Host + `, ` + syntax.Import + `; ({
	call: f => { f() },
	await: async (value, fulfilled, rejected) => {
		try { value = await value } catch (reason) { return rejected(reason) }
		fulfilled(value)
	},
	preventExtensions: Object.preventExtensions,
	parseJSON: JSON.parse,
	Function, SyntaxError, RangeError, TypeError,
})`

func (r *Runtime) loadKit() {
	made := native.Must(r.VM.RunProgram(kitProgram())).(*goja.Object)
	function := func(name string) goja.Callable {
		f, _ := goja.AssertFunction(made.Get(name))
		return f
	}
	r.kit = kit{
		call:              function("call"),
		await:             function("await"),
		preventExtensions: function("preventExtensions"),
		parseJSON:         function("parseJSON"),
		intrinsics:        made,
		entered: r.native(func(goja.FunctionCall) goja.Value {
			f := r.entering
			r.entering = nil
			f()
			return goja.Undefined()
		}),
	}
	r.makeOverflowCatchable(r.kit.entered)
	native.Check(r.VM.Set(syntax.Host, r.VM.NewDynamicObject(&host{runtime: r})))
	native.Check(r.VM.Set(syntax.Import, r.importer("")))
}

func (r *Runtime) native(f func(goja.FunctionCall) goja.Value) *goja.Object {
	return native.Function(r.VM, "", 0, f)
}

// newError makes a SyntaxError, RangeError or TypeError.
func (r *Runtime) newError(name, message string) *goja.Object {
	return native.Must(r.VM.New(r.kit.intrinsics.Get(name), r.VM.ToValue(message)))
}
