package bind

import "github.com/dop251/goja"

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
