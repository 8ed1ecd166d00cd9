package domapi

import "github.com/hesod/hesod/engine/bind"

// customElementConstructor is the constructor of an HTML element interface, which only a custom element may call.
func customElementConstructor(string) func(bind.Call) any {
	return func(bind.Call) any { return bind.TypeError("Illegal constructor") }
}
