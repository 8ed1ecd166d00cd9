package builtin

import (
	"sync"
	"time"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/intl"
)

// installIntl adds Intl and replaces the methods that take a locale.
func (b *Builtins) installIntl(now func() time.Time) {
	intrinsics := intl.Intrinsics{RangeError: b.global("RangeError"), Now: now}
	state := sync.OnceValue(func() *intl.Intl { return intl.New(b.vm, intrinsics) })
	b.lazyGlobal("Intl", func() *goja.Object { return state().Namespace() })
	for _, m := range intl.Methods {
		b.method(prototypeOf(b.global(m.Class)), m.Name, m.Length, func(call goja.FunctionCall) goja.Value { return m.Call(state(), call) })
	}
}
