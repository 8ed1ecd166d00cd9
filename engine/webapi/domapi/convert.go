package domapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/window"
)

// orThrow is the result of a member that gives value unless it fails.
func orThrow(value any, err error) any {
	if err != nil {
		return err
	}
	return value
}

// Shown converts a value that script is handed rather than thrown, though it may be an error.
func Shown(r *bind.Realm, value any) goja.Value {
	if err, ok := value.(error); ok {
		return r.Thrown(err)
	}
	return r.Value(value)
}

func stringArgs(c bind.Call) []string {
	texts := make([]string, len(c.Args))
	for i := range texts {
		texts[i] = c.String(i)
	}
	return texts
}

// checkDictionary throws unless argument i can be a dictionary.
func checkDictionary(c bind.Call, i int) {
	if _, ok := c.Arg(i).(*goja.Object); !ok && !bind.IsNullish(c.Arg(i)) {
		c.Check(bind.TypeError("The provided value is not a dictionary."))
	}
}

// documentOf gives the document of a realm's window.
func documentOf(r *bind.Realm) *dom.Document { return r.Global.(*window.Window).Doc }

func nodeArg(c bind.Call, i int) *dom.Node { return bind.Arg[*dom.Node](c, i, "Node") }

func nullableNodeArg(c bind.Call, i int) *dom.Node { return bind.NullableArg[*dom.Node](c, i, "Node") }

// typedNodeArg is argument i, which must be a node of one type.
func typedNodeArg(c bind.Call, i int, kind dom.NodeType, typeName string) *dom.Node {
	n := bind.Arg[*dom.Node](c, i, typeName)
	if n.Type != kind {
		panic(c.VM.NewTypeError("parameter %d is not of type '%s'.", i+1, typeName))
	}
	return n
}

func namespaceArg(c bind.Call, i int) dom.Namespace { return dom.Namespace(c.StringOr(i, "")) }

// nullIfEmpty is the value of a name or namespace that may be missing.
func nullIfEmpty[S ~string](s S) any {
	if s == "" {
		return nil
	}
	return string(s)
}

// sequence converts each item of an iterable, which convert gets as argument 0. The result is never nil.
func sequence[T any](c bind.Call, iterable goja.Value, convert func(bind.Call) T) []T {
	if _, ok := iterable.(*goja.Object); !ok {
		c.Check(bind.TypeError("The provided value cannot be converted to a sequence."))
	}
	items := []T{}
	c.VM.ForOf(iterable, func(item goja.Value) bool {
		items = append(items, convert(c.With(item)))
		return true
	})
	return items
}

func stringSequence(c bind.Call, iterable goja.Value) []string {
	return sequence(c, iterable, func(c bind.Call) string { return c.String(0) })
}

// getter is a read-only attribute that needs nothing but its receiver.
func getter[T, V any](name string, get func(T) V) bind.Member {
	return bind.Getter(name, func(_ bind.Call, self T) any { return get(self) })
}

// callOperation calls a callback interface: a function, or an object with the named method.
func callOperation(r *bind.Realm, callback *goja.Object, method string, this, arg any) (result goja.Value) {
	if _, ok := goja.AssertFunction(callback); ok {
		return r.Apply(callback, this, arg)
	}
	// If the method is missing, the error is of the callback's own window.
	home, original := r.Original(callback)
	r.Visit(home, func() { result = home.Apply(original.Get(method), original, arg) })
	return r.Value(result)
}

// callbackArg is argument i as a callback interface, or nil for undefined and null.
func callbackArg(c bind.Call, i int) *goja.Object {
	callback, ok := c.Arg(i).(*goja.Object)
	if !ok && !bind.IsNullish(c.Arg(i)) {
		panic(c.VM.NewTypeError("parameter %d is not of type 'Object'.", i+1))
	}
	return callback
}
