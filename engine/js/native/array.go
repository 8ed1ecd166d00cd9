package native

import (
	"slices"
	"sync"
	"unsafe"

	"github.com/dop251/goja"
)

// arrayLayout is how goja keeps an array that is not sparse. A hole is a nil among its values.
type arrayLayout struct {
	methods              unsafe.Pointer
	values               field[[]goja.Value]
	length               field[uint32]
	filled, described    field[int]
	extensible, writable field[bool]
}

var arrays = sync.OnceValue(func() *arrayLayout {
	sample := goja.New().NewArray()
	array := structOf(sample)
	return &arrayLayout{
		methods: insides().selfOf(sample).methods,
		values:  fieldOf[[]goja.Value](array, "values"), length: fieldOf[uint32](array, "length"),
		filled: fieldOf[int](array, "objCount"), described: fieldOf[int](array, "propValueCount"),
		extensible: fieldOf[bool](array, "baseObject", "extensible"), writable: fieldOf[bool](array, "lengthProp", "writable"),
	}
})

// EditLongArray replaces the items of an array by what edit makes of them, and reports whether it did. It
// does if the array is long and plain: with no holes, no accessors and nothing that may not change.
func EditLongArray(array goja.Value, edit func(items []goja.Value) []goja.Value) bool {
	const longArray = 32
	object, isObject := array.(*goja.Object)
	if !isObject {
		return false
	}
	l, self := arrays(), insides().selfOf(object)
	if self.methods != l.methods {
		return false
	}
	items, length, filled := l.values.in(self.data), l.length.in(self.data), l.filled.in(self.data)
	before := len(*items)
	if before < longArray || before != int(*length) || *l.described.in(self.data) != 0 || !*l.extensible.in(self.data) || !*l.writable.in(self.data) {
		return false
	}
	// goja's count stays too high once an array has been cut short.
	if *filled != before && slices.Contains(*items, nil) {
		return false
	}
	*items = edit(*items)
	*length, *filled = uint32(len(*items)), *filled+len(*items)-before
	return true
}
