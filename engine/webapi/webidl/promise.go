package webidl

import (
	"reflect"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/js/native"
)

// Deferred is a promise that Go settles.
type Deferred struct {
	// Promise is what script gets.
	Promise goja.Value

	realm           *bind.Realm
	resolve, reject func(any) error
	settled         bool
}

// NewDeferred makes a pending promise.
func NewDeferred(r *bind.Realm) *Deferred {
	promise, resolve, reject := r.VM.NewPromise()
	return &Deferred{Promise: r.Value(promise), realm: r, resolve: resolve, reject: reject}
}

// Pending reports whether neither Resolve nor Reject was called.
func (d *Deferred) Pending() bool { return !d.settled }

// Resolve fulfils the promise, or makes it follow another.
func (d *Deferred) Resolve(value any) {
	d.settled = true
	d.realm.Check(d.resolve(d.realm.Value(value)))
}

// Fulfil resolves the promise with undefined.
func (d *Deferred) Fulfil() { d.Resolve(goja.Undefined()) }

// Reject rejects the promise.
func (d *Deferred) Reject(reason goja.Value) {
	d.settled = true
	d.realm.Check(d.reject(reason))
}

// RejectQuietly is Reject for a promise that script need not watch.
func (d *Deferred) RejectQuietly(reason goja.Value) {
	d.Reject(reason)
	Upon(d.realm, d.Promise, nil, nil)
}

// Rejected makes a promise that is rejected.
func Rejected(r *bind.Realm, reason goja.Value) goja.Value {
	d := NewDeferred(r)
	d.Reject(reason)
	return d.Promise
}

// Catch runs f, and gives what it threw, or nil.
func Catch(r *bind.Realm, f func()) goja.Value {
	if exception := r.VM.Try(f); exception != nil {
		return exception.Value()
	}
	return nil
}

// Promised is a promise of what f returns. If f throws or returns an error, it is rejected.
func Promised(r *bind.Realm, f func() any) goja.Value {
	var result goja.Value
	if thrown := Catch(r, func() { result = r.Value(f()) }); thrown != nil {
		return Rejected(r, thrown)
	}
	if result.ExportType() == reflect.TypeFor[*goja.Promise]() {
		return result
	}
	d := NewDeferred(r)
	d.Resolve(result)
	return d.Promise
}

// AsyncMethod is an operation that gives a promise, and so rejects where another would throw.
func AsyncMethod[T any](name string, call func(bind.Call, T) any) bind.Member {
	return bind.Method(name, 0, func(c bind.Call, self T) any {
		return Promised(c.Realm, func() any { return call(c, self) })
	})
}

// compiled is the function that a program gives in this realm.
func compiled(r *bind.Realm, program *goja.Program) goja.Value {
	return r.Kept(program, "", func() any {
		function, err := r.VM.RunProgram(program)
		r.Check(err)
		return function
	})
}

// then waits with await, which a page cannot replace as it can Promise.prototype.then.
var then = native.Program(`async (value, react) => {
		try { value = await value } catch (reason) { return react(reason, false) }
		return react(value, true)
	}`)

// Then is a promise of what one of two functions returns once value has settled.
// A nil function passes the outcome on.
func Then(r *bind.Realm, value goja.Value, fulfilled, rejected func(goja.Value) any) goja.Value {
	if fulfilled == nil {
		fulfilled = func(result goja.Value) any { return result }
	}
	if rejected == nil {
		rejected = func(reason goja.Value) any { panic(reason) }
	}
	// One function serves both outcomes, as making it is most of the cost.
	return r.Apply(compiled(r, then()), nil, value, r.Func("", func(c bind.Call) any {
		if c.Bool(1) {
			return fulfilled(c.Arg(0))
		}
		return rejected(c.Arg(0))
	}))
}

// Upon calls one of two functions once value has settled. Either may be nil.
func Upon(r *bind.Realm, value goja.Value, fulfilled func(), rejected func(reason goja.Value)) {
	Then(r, value, func(goja.Value) any {
		if fulfilled != nil {
			fulfilled()
		}
		return nil
	}, func(reason goja.Value) any {
		if rejected != nil {
			rejected(reason)
		}
		return nil
	})
}
