package bind

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js"
	"github.com/hesod/hesod/engine/js/native"
)

// Realm is one JavaScript global scope, with the interfaces and wrappers made in it.
type Realm struct {
	*js.Runtime
	// Global is the Go value that the global object shows.
	Global any
	// Report hears what a callback threw.
	Report func(thrown goja.Value)

	global      *goja.Object
	built       map[*class]builtClass
	ties        map[any]*tie
	reflect     reflection
	globalClass *class
	membrane    *membrane
	exposure    exposure
	uses        int
	// calls counts the operations and setters in progress, and deferred is what waits for them.
	calls    int
	deferred []func()
}

// NewRealm makes runtime's global object show global. Named properties of the
// global's interface, if it has any, come after everything else.
func NewRealm(runtime *js.Runtime, global any, report func(thrown goja.Value)) *Realm {
	r := &Realm{
		Runtime: runtime, Global: global, Report: report,
		global:   runtime.VM.GlobalObject(),
		built:    map[*class]builtClass{},
		ties:     map[any]*tie{},
		reflect:  newReflection(runtime.VM),
		exposure: exposureOf(global),
	}
	native.AddOwner(r.VM, r)
	c := classOf(global)
	r.globalClass = c
	r.attach(r.global, global, c)
	prototype := r.prototypeOf(c)
	if c.exotic != nil {
		named := r.VM.NewDynamicObject(namedGlobals{r, c.exotic})
		r.Check(named.SetPrototype(prototype.Prototype()))
		r.Check(prototype.SetPrototype(named))
	}
	r.Check(r.global.SetPrototype(prototype))
	r.Check(r.global.DeleteSymbol(goja.SymToStringTag)) // goja's own would hide the interface's
	r.template(c, globalObject).ExtendGlobal(r.VM)
	return r
}

func (r *Realm) construct(c *class, call goja.ConstructorCall) *goja.Object {
	if c.Construct == nil {
		panic(r.VM.NewTypeError("Illegal constructor"))
	}
	if r.membrane != nil {
		defer r.adoptThrown()
	}
	if call.NewTarget == nil {
		// goja gives no target for a plain "new", and makes a bare call look the same. Only a call with a receiver differs.
		call.NewTarget = r.built[c].constructor
		if call.This.Prototype() != call.NewTarget.Get("prototype") {
			panic(r.VM.NewTypeError("Failed to construct '%s': Please use the 'new' operator.", c.Name))
		}
	}
	wrapper := r.Value(c.Construct(Call{Realm: r, This: call.This, Args: call.Arguments, NewTarget: call.NewTarget})).(*goja.Object)
	// A subclass's instance has the subclass's prototype.
	if prototype := call.This.Prototype(); wrapper.Prototype() != prototype {
		r.Check(wrapper.SetPrototype(prototype))
	}
	return wrapper
}
