// Package clone is HTML's structured clone: how a value gets from one realm or
// moment to another, in messages, history entries and structuredClone.
//
// [Serialize] makes a [Value] that refers to no runtime, and [Value.Restore]
// builds it anew in any realm, with its cycles and shared parts. An object of a
// web interface takes part only if its package has called [Serializable] or [Transferable].
package clone

import (
	"reflect"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/webidl"
)

// Value is a serialized value.
type Value struct {
	root item
	// Transferred holds the Go values that took the place of transferred interface objects, in order.
	Transferred []any
}

// item is a primitive, which goja ties to no runtime, or else an object.
type item struct {
	primitive goja.Value
	object    *record
}

type record struct {
	create     func(*reader) *goja.Object
	properties []property
	// adder names the method that is called with each of entries, for a Map or a Set.
	adder   string
	entries [][]item
}

type property struct {
	name   string
	value  item
	hidden bool
}

var copiers, movers = map[reflect.Type]func(any) any{}, map[reflect.Type]func(any) any{}

// Serializable lets the objects that show a T be cloned. Call it from an init function.
func Serializable[T any](duplicate func(T) T) {
	copiers[reflect.TypeFor[T]()] = func(v any) any { return duplicate(v.(T)) }
}

// Transferable lets the objects that show a T be transferred; move gives the
// value that takes over. Call it from an init function.
func Transferable[T any](move func(T) T) {
	movers[reflect.TypeFor[T]()] = func(v any) any { return move(v.(T)) }
}

// TransferList reads argument i, which is a list of objects or a dictionary whose transfer member is one.
func TransferList(c bind.Call, i int) (list []*goja.Object) {
	from, ok := c.Arg(i).(*goja.Object)
	if !ok {
		return nil
	}
	var iterable goja.Value = from
	if bind.IsNullish(from.GetSymbol(goja.SymIterator)) {
		if iterable = c.Option(i, "transfer"); iterable == nil {
			return nil
		}
	}
	webidl.Sequence(c.Realm, iterable, func(v goja.Value) {
		object, ok := v.(*goja.Object)
		webidl.Require(c.Realm, ok, "A value in the transfer list is not an object.")
		list = append(list, object)
	})
	return list
}

func init() {
	Serializable(func(e *dom.Exception) *dom.Exception { return new(*e) })
	bind.Extend("Window", func() []bind.Member {
		return []bind.Member{bind.Static("structuredClone", 1, func(c bind.Call) any {
			return Serialize(c.Realm, c.Arg(0), TransferList(c, 1)).Restore(c.Realm)
		})}
	})
}
