package native

import (
	"reflect"
	"sync"
	"unsafe"

	"github.com/dop251/goja"
)

// Units is the memory of a string: a byte for each code unit if all are ASCII, and otherwise two.
type Units struct {
	Bytes string
	Wide  bool
}

// importedLayout is how goja keeps a string that came from Go. It has code units only if it is not ASCII.
type importedLayout struct {
	pointer reflect.Type
	units   field[[]uint16]
}

var imported = sync.OnceValue(func() importedLayout {
	pointer := reflect.TypeOf(goja.New().ToValue(string(make([]byte, 1024))))
	return importedLayout{pointer, fieldOf[[]uint16](pointer.Elem(), "u")}
})

// UnitsOf gives a string's memory. It copies only a sum of strings that has not been read yet.
func UnitsOf(s goja.String) Units {
	if s.Length() == 0 {
		return Units{}
	}
	s.CharAt(0) // which puts a sum in one piece
	s, _ = halves(s)
	var units []uint16
	switch value := reflect.ValueOf(s); {
	case value.Kind() == reflect.Slice:
		units = unsafe.Slice((*uint16)(value.UnsafePointer()), value.Len())
	case value.Type() == imported().pointer:
		units = *imported().units.in(value.UnsafePointer())
	}
	if units == nil {
		return Units{Bytes: s.String()}
	}
	// A byte order mark comes first.
	return Units{unsafe.String((*byte)(unsafe.Pointer(&units[1])), 2*s.Length()), true}
}

// Runes gives each code unit as a rune.
func (u Units) Runes() []rune {
	if u.Wide {
		return widen(unsafe.Slice((*uint16)(unsafe.Pointer(unsafe.StringData(u.Bytes))), len(u.Bytes)/2))
	}
	return widen(unsafe.Slice(unsafe.StringData(u.Bytes), len(u.Bytes)))
}

func widen[Unit byte | uint16](units []Unit) []rune {
	runes := make([]rune, len(units))
	for i, unit := range units {
		runes[i] = rune(unit)
	}
	return runes
}

// SharesEnd reports whether a string is the end of u, in the same memory.
func (u Units) SharesEnd(end Units) bool {
	cut := len(u.Bytes) - len(end.Bytes)
	return u.Wide == end.Wide && cut >= 0 && end.Bytes != "" && unsafe.StringData(u.Bytes[cut:]) == unsafe.StringData(end.Bytes)
}
