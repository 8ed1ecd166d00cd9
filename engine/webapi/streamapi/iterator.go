package streamapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

// iterator reads a stream for "for await", and holds its lock until the loop ends.
type iterator struct {
	wrapped.Value
	*reader
	preventCancel bool
	// previous is the result of the last call, which the next one waits for.
	previous goja.Value
}

func init() {
	bind.DefineFor[*iterator](bind.Interface{Name: "ReadableStream AsyncIterator", Hidden: true, Members: func() []bind.Member {
		return []bind.Member{
			webidl.AsyncMethod("next", func(c bind.Call, it *iterator) any {
				return it.inTurn(c.Realm, func(goja.Value) any { return it.next(c.Realm) })
			}),
			webidl.AsyncMethod("return", func(c bind.Call, it *iterator) any {
				value := c.Arg(0)
				return it.inTurn(c.Realm, func(goja.Value) any { return it.leave(c.Realm, value) })
			}),
			bind.Static("[Symbol.asyncIterator]", 0, func(c bind.Call) any { return c.This }).Under(goja.SymAsyncIterator),
		}
	}})
}

func newIterator(c bind.Call, s *Readable) *iterator {
	return &iterator{preventCancel: c.Flag(0, "preventCancel"), reader: s.lock(false), previous: goja.Undefined()}
}

func (it *iterator) inTurn(r *bind.Realm, step func(goja.Value) any) goja.Value {
	it.previous = webidl.Then(r, it.previous, step, step)
	return it.previous
}

func (it *iterator) next(r *bind.Realm) any {
	if it.stream == nil {
		return iterationResult(goja.Undefined(), true)
	}
	result := webidl.NewDeferred(r)
	it.stream.read(readRequest{
		chunk: func(value goja.Value) { result.Resolve(iterationResult(value, false)) },
		done: func(value goja.Value) {
			it.release()
			result.Resolve(iterationResult(value, true))
		},
		fail: func(reason goja.Value) {
			it.release()
			result.Reject(reason)
		},
	})
	return result.Promise
}

func (it *iterator) leave(r *bind.Realm, value goja.Value) goja.Value {
	cancelled := goja.Undefined()
	if it.stream != nil && !it.preventCancel {
		cancelled = it.stream.Cancel(value)
	}
	it.release()
	return webidl.Then(r, cancelled, func(goja.Value) any { return iterationResult(value, true) }, nil)
}
