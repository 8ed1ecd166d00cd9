package builtin

import "github.com/hesod/hesod/engine/js/native"

// delegateProgram wraps the operand of yield*, so that each level of delegation
// takes a frame of JavaScript's stack and endless recursion meets its limit.
var delegateProgram = native.Program(`() => {
	class Delegate {
		constructor(iterator) { this.iterator = iterator; this.step = iterator.next; }
		[Symbol.iterator]() { return this; }
		next(value) { return this.step.call(this.iterator, value); }
		get throw() { return this.iterator.throw?.bind(this.iterator); }
		get return() { return this.iterator.return?.bind(this.iterator); }
	}
	return iterable => new Delegate(iterable[Symbol.iterator]());
}`)
