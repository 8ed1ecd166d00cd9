package streamapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

// Transform is a TransformStream. Embed one, and declare [Sides], to make another interface of the kind.
type Transform struct {
	wrapped.Value
	realm       *bind.Realm
	readable    *Readable
	writable    *Writable
	transformer transformer
	controller  *transformController

	// demand is pending while the readable side wants no more chunks.
	demand *webidl.Deferred
	// finished is the outcome of flush or cancel, whichever side asked first.
	finished *webidl.Deferred
}

// transformer gets its arguments as a sink's start, write and abort do. Flush gets the controller.
type transformer struct{ start, transform, flush, cancel algorithm }

type transformController struct {
	wrapped.Value
	*Transform
}

func init() {
	bind.DefineFor[*Transform](bind.Interface{Name: "TransformStream", Construct: constructTransform, Members: Sides})
	bind.DefineFor[*transformController](bind.Interface{Name: "TransformStreamDefaultController", Members: transformControllerMembers})
}

// Sides is the readable and writable attributes, for any value that is or embeds a *Transform.
func Sides() []bind.Member {
	type sided interface{ sides() *Transform }
	return []bind.Member{
		bind.Getter("readable", func(_ bind.Call, t sided) any { return t.sides().readable }),
		bind.Getter("writable", func(_ bind.Call, t sided) any { return t.sides().writable }),
	}
}

func (t *Transform) sides() *Transform { return t }

func transformControllerMembers() []bind.Member {
	return []bind.Member{
		bind.Getter("desiredSize", func(_ bind.Call, t *transformController) any {
			return t.readable.queue.desiredSize(t.readable.state)
		}),
		bind.Void("enqueue", 0, func(c bind.Call, t *transformController) { t.enqueue(c.Arg(0)) }),
		bind.Void("error", 0, func(c bind.Call, t *transformController) { t.fail(c.Arg(0)) }),
		bind.Void("terminate", 0, func(c bind.Call, t *transformController) {
			t.readable.close()
			t.failWritable(c.Thrown(bind.TypeError("The transform stream has been terminated.")))
		}),
	}
}

func constructTransform(c bind.Call) any {
	webidl.NeedDictionary(c, 0)
	steps := transformer{cancel: method(c, 0, "cancel"), flush: method(c, 0, "flush"), start: method(c, 0, "start"), transform: method(c, 0, "transform")}
	if c.Option(0, "readableType") != nil || c.Option(0, "writableType") != nil {
		return bind.RangeError("A TransformStream has no readableType or writableType.")
	}
	return new(Transform).begin(c.Realm, steps, queueFor(c, 1, 1), queueFor(c, 2, 0))
}

// NewTransform makes a stream that passes on what convert makes of each chunk,
// and then of a nil one at the end. A nil result passes nothing on.
func NewTransform(r *bind.Realm, convert func(chunk goja.Value) goja.Value) *Transform {
	t := &Transform{}
	pass := func(chunk goja.Value) any {
		if result := convert(chunk); result != nil {
			t.enqueue(result)
		}
		return nil
	}
	return t.begin(r, transformer{
		transform: func(args ...any) any { return pass(r.Value(args[0])) },
		flush:     func(...any) any { return pass(nil) },
	}, queue{highWaterMark: 1}, queue{})
}

func (t *Transform) begin(r *bind.Realm, steps transformer, in, out queue) *Transform {
	started := webidl.NewDeferred(r)
	start := func(...any) any { return started.Promise }
	t.realm, t.transformer, t.controller, t.demand = r, steps, &transformController{Transform: t}, webidl.NewDeferred(r)
	t.writable = newWritable(r, in, sink{start: start, write: t.write, close: t.flush, abort: t.abort})
	t.readable = newReadable(r, out, nil).begin(source{start: start, cancel: t.cancel, pull: func(...any) any {
		t.demand.Fulfil()
		return nil
	}})
	started.Resolve(steps.start.call(r, t.controller))
	return t
}

func (t *Transform) enqueue(chunk goja.Value) {
	t.readable.requireAccepting()
	if thrown := webidl.Catch(t.realm, func() { t.readable.enqueue(chunk) }); thrown != nil {
		t.failWritable(thrown)
		panic(thrown)
	}
	if !t.readable.wantsChunk() && !t.demand.Pending() {
		t.demand = webidl.NewDeferred(t.realm)
	}
}

func (t *Transform) write(args ...any) any {
	if !t.demand.Pending() {
		return t.transform(args[0])
	}
	return webidl.Then(t.realm, t.demand.Promise, func(goja.Value) any {
		if t.writable.state == erroring {
			panic(t.writable.failure)
		}
		return t.transform(args[0])
	}, nil)
}

func (t *Transform) transform(chunk any) goja.Value {
	step := t.transformer.transform
	if step == nil {
		step = func(...any) any { t.enqueue(t.realm.Value(chunk)); return nil }
	}
	return webidl.Then(t.realm, step.run(t.realm, chunk, t.controller), nil, func(reason goja.Value) any {
		t.fail(reason)
		panic(reason)
	})
}

func (t *Transform) flush(...any) any {
	return t.finish(t.transformer.flush, t.controller, &t.readable.failure, t.readable.close, t.readable.Fail)
}

func (t *Transform) abort(args ...any) any {
	reason := t.realm.Value(args[0])
	return t.finish(t.transformer.cancel, reason, &t.readable.failure, func() { t.readable.Fail(reason) }, t.readable.Fail)
}

func (t *Transform) cancel(args ...any) any {
	reason := t.realm.Value(args[0])
	return t.finish(t.transformer.cancel, reason, &t.writable.failure, func() { t.failWritable(reason) }, t.failWritable)
}

// finish runs the transformer's last step and then ends the other side, unless that has a failure of its own.
func (t *Transform) finish(step algorithm, arg any, otherFailure *goja.Value, end func(), fail func(goja.Value)) any {
	if t.finished != nil {
		return t.finished.Promise
	}
	t.finished = webidl.NewDeferred(t.realm)
	webidl.Upon(t.realm, step.run(t.realm, arg), func() {
		if *otherFailure != nil {
			t.finished.Reject(*otherFailure)
			return
		}
		end()
		t.finished.Fulfil()
	}, func(reason goja.Value) {
		fail(reason)
		t.finished.Reject(reason)
	})
	return t.finished.Promise
}

func (t *Transform) fail(reason goja.Value) {
	t.readable.Fail(reason)
	t.failWritable(reason)
}

// failWritable also wakes a write that waits for demand.
func (t *Transform) failWritable(reason goja.Value) {
	t.writable.fail(reason)
	t.demand.Fulfil()
}
