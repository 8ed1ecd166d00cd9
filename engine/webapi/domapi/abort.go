package domapi

import (
	"math"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/engine/wrapped"
)

type abortController struct {
	wrapped.Value
	signal dom.AbortSignal
}

func init() {
	bind.DefineFor[*abortController](bind.Interface{
		Name:      "AbortController",
		Construct: func(bind.Call) any { return &abortController{} },
		Members: func() []bind.Member {
			return []bind.Member{
				getter("signal", func(a *abortController) *dom.AbortSignal { return &a.signal }),
				bind.Void("abort", 0, func(c bind.Call, a *abortController) { a.signal.Abort(reasonArg(c)) }),
			}
		},
	})
	bind.DefineFor[*dom.AbortSignal](bind.Interface{
		Name: "AbortSignal", Parent: "EventTarget", Members: abortSignalMembers, Statics: abortSignalStatics,
	})
}

func reasonArg(c bind.Call) any {
	if !c.Has(0) {
		return nil
	}
	return c.Arg(0)
}

func abortSignalMembers() []bind.Member {
	return append(Handlers("abort"),
		getter("aborted", func(s *dom.AbortSignal) bool { return s.Aborted }),
		bind.Getter("reason", func(c bind.Call, s *dom.AbortSignal) any {
			if !s.Aborted {
				return goja.Undefined()
			}
			return Shown(c.Realm, s.Reason)
		}),
		bind.Void("throwIfAborted", 0, func(c bind.Call, s *dom.AbortSignal) {
			if s.Aborted {
				panic(Shown(c.Realm, s.Reason))
			}
		}),
	)
}

func abortSignalStatics() []bind.Member {
	return []bind.Member{
		bind.Static("abort", 0, func(c bind.Call) any {
			signal := &dom.AbortSignal{}
			signal.Abort(reasonArg(c))
			return signal
		}),
		bind.Static("timeout", 1, func(c bind.Call) any {
			const largestSafeInteger = 1<<53 - 1
			delay := math.Trunc(c.Finite(c.Arg(0)))
			if delay < 0 || delay > largestSafeInteger {
				return bind.TypeError("Value is outside the 'unsigned long long' value range.")
			}
			signal := &dom.AbortSignal{}
			window.Of(c).Scope.After(int64(delay), func() { signal.Abort(dom.Throw("TimeoutError", "signal timed out")) })
			return signal
		}),
		bind.Static("any", 1, func(c bind.Call) any {
			return dom.AnySignal(sequence(c, c.Arg(0), func(c bind.Call) *dom.AbortSignal {
				return bind.Arg[*dom.AbortSignal](c, 0, "AbortSignal")
			})...)
		}),
	}
}

// WhenAborted gives a signal's reason to abort, in a turn: when the signal aborts, or now if it has.
func WhenAborted(r *bind.Realm, signal *dom.AbortSignal, abort func(reason goja.Value)) (drop func()) {
	step := func() { r.Turn(func() { abort(Shown(r, signal.Reason)) }) }
	if signal.Aborted {
		step()
	}
	return signal.OnAbort(step)
}
