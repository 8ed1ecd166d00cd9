package bind

import (
	"errors"
	"reflect"

	"github.com/dop251/goja"
)

// TypeError is an error that script sees as a TypeError.
type TypeError string

func (e TypeError) Error() string { return string(e) }

// RangeError is an error that script sees as a RangeError.
type RangeError string

func (e RangeError) Error() string { return string(e) }

// Check throws err into script, unless it is nil.
func (r *Realm) Check(err error) {
	if err != nil {
		panic(r.throwable(err))
	}
}

// throwable is what to panic with so that goja throws err.
func (r *Realm) throwable(err error) any {
	if exception, ok := errors.AsType[*goja.Exception](err); ok {
		if adopted := r.adopt(exception.Value()); r.membrane != nil && !adopted.SameAs(exception.Value()) {
			return adopted
		}
		return exception
	}
	return r.Thrown(err)
}

// Thrown is the value that script sees for err: what was thrown, the wrapper
// of a classified error, a RangeError, or else a TypeError. An interrupt or a
// stack overflow is no value: it goes on unwinding, as a panic.
func (r *Realm) Thrown(err error) goja.Value {
	switch err := err.(type) { //nolint:errorlint // goja knows its errors only unwrapped
	case *goja.InterruptedError, *goja.StackOverflowError:
		panic(err)
	case *goja.Exception:
		return r.adopt(err.Value())
	case RangeError:
		object, failure := r.VM.New(r.reflect.rangeError, r.VM.ToValue(string(err)))
		r.Check(failure)
		return object
	}
	if classifiers[reflect.TypeOf(err)] != nil {
		return r.Wrap(err)
	}
	return r.VM.NewTypeError("%s", err.Error())
}
