package native

import (
	"reflect"
	"sync"

	"github.com/dop251/goja"
)

// ropeLayout is how goja keeps the sum of two strings until something reads it.
type ropeLayout struct {
	pointer     reflect.Type
	left, right field[goja.String]
	lock        field[sync.Mutex]
}

var (
	emptyString = goja.StringFromUTF16(nil)
	ropes       = sync.OnceValue(func() ropeLayout {
		half := goja.StringFromUTF16(make([]uint16, 1024))
		pointer := reflect.TypeOf(half.Concat(half))
		rope := pointer.Elem()
		return ropeLayout{pointer, fieldOf[goja.String](rope, "left"), fieldOf[goja.String](rope, "right"), fieldOf[sync.Mutex](rope, "mu")}
	})
)

// halves gives the two strings that s was added up from, or a nil right if it is in one piece.
func halves(s goja.String) (left, right goja.String) {
	l := ropes()
	if reflect.TypeOf(s) != l.pointer {
		return s, nil
	}
	rope := reflect.ValueOf(s).UnsafePointer()
	l.lock.in(rope).Lock()
	defer l.lock.in(rope).Unlock()
	return *l.left.in(rope), *l.right.in(rope)
}

// CutPrefix gives what follows prefix in s, if s starts with it. If s was made by adding
// to prefix and has not been read since, that takes no longer for a long prefix than for a short one.
func CutPrefix(s, prefix goja.String) (rest goja.String, found bool) {
	rest, length := emptyString, prefix.Length()
	for s.Length() > length {
		left, right := halves(s)
		if right == nil || left.Length() < length {
			left, right = s.Substring(0, length), s.Substring(length, s.Length())
		}
		s, rest = left, right.Concat(rest)
	}
	return rest, s.Length() == length && s.StrictEquals(prefix)
}
