package builtin

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
)

var promiseAnyProgram = native.Program(`(AggregateError) => function (promises) {
	return new this((resolve, reject) => {
		const errors = [];
		let pending = 1;
		const fail = () => { if (--pending === 0) reject(new AggregateError(errors, "All promises were rejected")) };
		for (const promise of promises) {
			const index = errors.length++;
			pending++;
			this.resolve(promise).then(resolve, (error) => { errors[index] = error; fail() });
		}
		fail();
	});
}`)

// installPromiseAny replaces goja's, which makes its error without the constructor, and so with goja's own stack.
func (b *Builtins) installPromiseAny() {
	aggregateError := b.global("AggregateError")
	b.method(b.global("Promise"), "any", 1, func(call goja.FunctionCall) goja.Value {
		return native.Call(b.load(promiseAnyProgram, aggregateError), call.This, call.Argument(0))
	})
}
