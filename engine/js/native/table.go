package native

import (
	"reflect"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

// Table is a view, not to be changed, of an object's own properties that have strings as keys.
type Table struct {
	Values map[unistring.String]goja.Value
	// Names has the keys of Values as they were added. goja moves array indices to the front when it lists them.
	Names []unistring.String
}

// TableOf gives the table of an ordinary object.
func TableOf(object *goja.Object) (table Table, ordinary bool) {
	l := insides()
	if self := l.selfOf(object); self.methods == l.plain {
		return Table{*l.values.in(self.data), *l.names.in(self.data)}, true
	}
	return table, false
}

// HasEnumerable reports whether one of goja's built-in prototypes has been given an enumerable property.
func HasEnumerable(builtIn *goja.Object) bool {
	l := insides()
	// Its values lack the methods that were never read, which are not enumerable.
	for _, value := range *l.values.in(l.selfOf(builtIn).data) {
		if Enumerable(value) {
			return true
		}
	}
	return false
}

// Enumerable reports whether one of a table's Values is an enumerable property.
func Enumerable(value goja.Value) bool {
	l := insides()
	return value != nil && (reflect.TypeOf(value) != l.propertyPointer || *l.enumerable.in(reflect.ValueOf(value).UnsafePointer()))
}

// Reserve gives an ordinary object that is still empty room for count properties. goja would grow it one property at
// a time, and copy its names and its map several times over.
func Reserve(object *goja.Object, count int) {
	const smallMap = 8 // how many entries any of Go's maps has room for
	l := insides()
	if self := l.selfOf(object); self.methods == l.plain && len(*l.values.in(self.data)) == 0 {
		*l.names.in(self.data) = make([]unistring.String, 0, count)
		if count > smallMap {
			*l.values.in(self.data) = make(map[unistring.String]goja.Value, count)
		}
	}
}

// ObjectOf makes a plain object as a literal does, from count properties of which a later one may replace an earlier.
func ObjectOf(vm *goja.Runtime, count int, property func(i int) (unistring.String, goja.Value)) *goja.Object {
	l, object := insides(), vm.NewObject()
	Reserve(object, count)
	self := l.selfOf(object).data
	values, names := *l.values.in(self), l.names.in(self)
	for i := range count {
		name, value := property(i)
		if values[name] = value; len(values) > len(*names) {
			*names = append(*names, name)
		}
	}
	return object
}

// SameKind reports whether goja implements two objects alike: both as weak maps, say, whatever their prototypes.
func SameKind(a, b *goja.Object) bool {
	l := insides()
	return l.selfOf(a).methods == l.selfOf(b).methods
}
