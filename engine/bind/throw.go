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

// Turn runs f, from a task or from script, where it may touch JavaScript
// values. What it throws is reported, and microtasks run once no script is left running.
func (r *Realm) Turn(f func()) {
	if err := r.Enter(f); err != nil {
		r.Report(r.Thrown(err))
	}
}

// Invoke calls a callback as the platform does: what it throws is reported,
// and the result is then nil. A nil this is undefined.
func (r *Realm) Invoke(callback goja.Value, this any, args ...any) (result goja.Value) {
	r.Turn(func() {
		home := r.HomeOf(callback)
		if home == r {
			result = r.Apply(callback, this, args...)
			return
		}
		// What it throws is reported to its own window.
		r.Visit(home, func() { result = r.adopt(home.Invoke(home.adopt(callback), this, args...)) })
	})
	return result
}

// Apply calls a function from inside a turn, and lets what it throws go on.
func (r *Realm) Apply(callback goja.Value, this any, args ...any) goja.Value {
	call, ok := goja.AssertFunction(r.adopt(callback))
	if !ok {
		panic(r.VM.NewTypeError("The callback is not a function."))
	}
	receiver, values := goja.Undefined(), make([]goja.Value, len(args))
	if this != nil {
		receiver = r.Value(this)
	}
	for i, arg := range args {
		values[i] = r.Value(arg)
	}
	result, err := call(receiver, values...)
	r.Check(err)
	return result
}

// Promise makes a promise and the function that settles it: with a result, or
// by rejection if the result is an error.
func (r *Realm) Promise() (promise goja.Value, settle func(result any)) {
	p, resolve, reject := r.VM.NewPromise()
	return r.VM.ToValue(p), func(result any) {
		r.Turn(func() {
			if err, failed := result.(error); failed {
				r.Check(reject(r.Thrown(err)))
			} else {
				r.Check(resolve(r.Value(result)))
			}
		})
	}
}
