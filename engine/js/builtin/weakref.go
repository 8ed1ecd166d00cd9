package builtin

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
)

// Nothing is ever collected. The standard allows that, and it keeps the timing
// of the garbage collector from reaching a page.

var weakProgram = native.Program(`() => {
	const requireWeak = (value, role) => {
		if (Object(value) !== value && (typeof value !== "symbol" || Symbol.keyFor(value) !== undefined)) {
			throw new TypeError("Invalid " + role + ": " + String(value));
		}
		return value;
	};
	class WeakRef {
		#target;
		constructor(target) { this.#target = requireWeak(target, "target"); }
		deref() { return this.#target; }
	}
	class FinalizationRegistry {
		#tokens = new Set();
		constructor(cleanup) {
			if (typeof cleanup !== "function") throw new TypeError("FinalizationRegistry: cleanup must be callable");
		}
		register(target, held, token = undefined) {
			if (requireWeak(target, "target") === held) throw new TypeError("The target and its holdings must differ");
			if (token !== undefined) this.#tokens.add(requireWeak(token, "unregister token"));
		}
		unregister(token) { return this.#tokens.delete(requireWeak(token, "unregister token")); }
	}
	for (const { prototype, name } of [WeakRef, FinalizationRegistry]) {
		Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
	}
	return { WeakRef, FinalizationRegistry };
}`)

func (b *Builtins) installWeakReferences() {
	for _, name := range []string{"WeakRef", "FinalizationRegistry"} {
		b.lazyGlobal(name, func() *goja.Object { return b.load(weakProgram).Get(name).(*goja.Object) })
	}
}
