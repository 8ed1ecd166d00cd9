package builtin

import (
	"maps"
	"weak"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
)

// goja gives each entry of a WeakMap or WeakSet two of Go's cleanups. Go keeps those in lists, which every later
// use of a neighbouring collection walks, so filling two collections takes quadratic time. Here a key holds its
// own entries, and the collector needs no help: they go when it does.

type weakObject = weak.Pointer[goja.Object]

// weakState is what one object holds for weak collections.
type weakState struct {
	values  map[weakObject]goja.Value // as a key, by collection
	pruneAt int
	self    weakObject // as a collection
}

func weakStateOf(object *goja.Object) *weakState {
	hidden := native.HiddenOf(object)
	if hidden.Weak == nil {
		hidden.Weak = new(weakState)
	}
	return hidden.Weak.(*weakState)
}

// weakEntry is the place of one key in one collection.
type weakEntry struct {
	key        *goja.Object
	collection weakObject
}

func findWeakEntry(key, collection *goja.Object) weakEntry {
	state := weakStateOf(collection)
	if state.self == (weakObject{}) {
		state.self = weak.Make(collection)
	}
	return weakEntry{key, state.self}
}

func (e weakEntry) get() goja.Value {
	if state, ok := native.PeekHidden(e.key).Weak.(*weakState); ok {
		return state.values[e.collection]
	}
	return nil
}

func (e weakEntry) set(value goja.Value) {
	state := weakStateOf(e.key)
	if state.values == nil {
		state.values = map[weakObject]goja.Value{}
	} else if len(state.values) >= state.pruneAt {
		maps.DeleteFunc(state.values, func(collection weakObject, _ goja.Value) bool { return collection.Value() == nil })
		state.pruneAt = 2*len(state.values) + 1
	}
	state.values[e.collection] = value
}

func (e weakEntry) remove() bool {
	if e.get() == nil {
		return false
	}
	delete(weakStateOf(e.key).values, e.collection)
	return true
}
