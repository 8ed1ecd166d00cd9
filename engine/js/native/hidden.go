package native

import (
	"unsafe"

	"github.com/dop251/goja"
)

// Hidden is what an object holds out of script's sight, and for no longer than it lasts itself.
//
// It takes the place of the pointer in which goja's WeakMap and WeakSet keep the entries
// whose key is the object, so their own methods must never be given an object as a key.
type Hidden struct {
	// Weak is for the weak collections that replace them, and Bound for the binding layer.
	Weak, Bound any
}

func hiddenSlot(object *goja.Object) **Hidden {
	return field[*Hidden](insides().weakEntries).in(unsafe.Pointer(object))
}

// HiddenOf gives an object's hidden part, to be changed.
func HiddenOf(object *goja.Object) *Hidden {
	slot := hiddenSlot(object)
	if *slot == nil {
		*slot = new(Hidden)
	}
	return *slot
}

// PeekHidden reads the hidden part of an object, which may be nil, without making one.
func PeekHidden(object *goja.Object) Hidden {
	if object != nil {
		if hidden := *hiddenSlot(object); hidden != nil {
			return *hidden
		}
	}
	return Hidden{}
}
