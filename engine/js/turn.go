package js

import (
	"errors"

	"github.com/dop251/goja"
)

// Enter runs f, which may touch JavaScript values and settle promises, as one
// turn: microtasks run when the outermost Enter ends. The error is a
// *goja.Exception if f threw (by panicking with a value or an exception), or a
// *goja.InterruptedError.
func (r *Runtime) Enter(f func()) error {
	var thrown error
	outermost := r.turns == 0 && len(r.VM.CaptureCallStack(2, nil)) == 0
	r.turns++
	defer func() { r.turns-- }()
	r.entering = func() {
		for _, held := range r.held {
			r.QueueMicrotask(held)
		}
		r.held = nil
		if exception := r.VM.Try(f); exception != nil {
			thrown = exception
		}
		if outermost {
			r.runJobs()
		}
	}
	if _, err := r.kit.call(nil, r.kit.entered); err != nil {
		return err
	}
	return thrown
}

func (r *Runtime) runJobs() {
	for len(*r.jobs) > 0 {
		jobs := *r.jobs
		*r.jobs = nil
		for _, job := range jobs {
			// A job throws only if a promise's own resolving function does.
			_ = r.VM.Try(job)
		}
	}
	for _, f := range r.afterJobs {
		f()
	}
	r.afterJobs = nil
}

// AfterMicrotasks calls f, which must run no script, when the current turn's microtasks have all run.
func (r *Runtime) AfterMicrotasks(f func()) { r.afterJobs = append(r.afterJobs, f) }

// QueueMicrotask runs f after the jobs already queued; outside a turn, that is
// at once. What f throws becomes an unhandled rejection.
func (r *Runtime) QueueMicrotask(f func()) {
	r.await(goja.Undefined(), func(goja.Value) { f() }, nil)
}

// HoldMicrotask is QueueMicrotask for a caller that is not script: f waits for the end of the next turn.
func (r *Runtime) HoldMicrotask(f func()) { r.held = append(r.held, f) }

// await calls one of two functions in a job, once value has settled.
func (r *Runtime) await(value goja.Value, fulfilled, rejected func(goja.Value)) {
	reaction := func(f func(goja.Value)) goja.Value {
		return r.native(func(call goja.FunctionCall) goja.Value {
			if err := r.Enter(func() { f(call.Argument(0)) }); err != nil {
				panic(err)
			}
			return goja.Undefined()
		})
	}
	// The only failures are an interrupt and a full stack.
	_, _ = r.kit.await(nil, value, reaction(fulfilled), reaction(rejected))
}

// turn is Enter for a function with a result.
func (r *Runtime) turn(f func() goja.Value) (result goja.Value, err error) {
	if err := r.Enter(func() { result = f() }); err != nil {
		return nil, err
	}
	return result, nil
}

// catch returns what f throws, a stack overflow included, or nil.
func (r *Runtime) catch(f func()) goja.Value {
	if err := r.Enter(f); err != nil {
		return thrownBy(err)
	}
	return nil
}

// thrownBy returns the value of an exception, and passes an interrupt on.
func thrownBy(err error) goja.Value {
	exception, ok := errors.AsType[*goja.Exception](err)
	if !ok {
		panic(err)
	}
	return exception.Value()
}
