package htmlapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/loop"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/engine/wrapped"
)

// idlePeriod is the longest that the standard lets an idle callback run, in milliseconds.
const idlePeriod = 50

// handles numbers the timers of one kind, so that script can cancel them.
type handles struct {
	last    int
	pending map[int]*loop.Timer
}

type timers struct{ timeouts, frames, idle handles }

type idleDeadline struct {
	wrapped.Value
	end int64
}

func timersOf(w *window.Window) *timers { return window.Part[timers](w) }

func (h *handles) add(timer *loop.Timer) int {
	if h.pending == nil {
		h.pending = map[int]*loop.Timer{}
	}
	h.last++
	h.pending[h.last] = timer
	return h.last
}

func (h *handles) once(w *window.Window, delay int64, run func()) (id int) {
	id = h.add(w.Scope.After(delay, func() {
		delete(h.pending, id)
		run()
	}))
	return id
}

func (h *handles) cancel(id int) {
	h.pending[id].Stop()
	delete(h.pending, id)
}

func init() {
	bind.Extend("Window", timerMembers)
	bind.DefineFor[*idleDeadline](bind.Interface{Name: "IdleDeadline", Members: func() []bind.Member {
		return append(webidl.Fixed("didTimeout", false), bind.Method("timeRemaining", 0, func(c bind.Call, d *idleDeadline) any {
			return max(0, d.end-window.Of(c).Scope.Read())
		}))
	}})
}

func timerMembers() []bind.Member {
	cancelTimeout := func(c bind.Call, w *window.Window) { timersOf(w).timeouts.cancel(c.Int(0)) }
	return []bind.Member{
		bind.Method("setTimeout", 1, func(c bind.Call, w *window.Window) any {
			run := timerTask(c, w)
			return timersOf(w).timeouts.once(w, int64(c.Int(1)), run)
		}),
		bind.Method("setInterval", 1, func(c bind.Call, w *window.Window) any {
			run := timerTask(c, w)
			return timersOf(w).timeouts.add(w.Scope.Every(int64(c.Int(1)), run))
		}),
		bind.Void("clearTimeout", 0, cancelTimeout),
		bind.Void("clearInterval", 0, cancelTimeout),
		bind.Method("requestAnimationFrame", 1, func(c bind.Call, w *window.Window) any {
			callback := c.Callback(0)
			return timersOf(w).frames.once(w, w.UntilFrame(), func() { c.Invoke(callback, nil, w.Timestamp()) })
		}),
		bind.Void("cancelAnimationFrame", 1, func(c bind.Call, w *window.Window) { timersOf(w).frames.cancel(c.Int(0)) }),
		bind.Method("requestIdleCallback", 1, func(c bind.Call, w *window.Window) any {
			callback := c.Callback(0)
			return timersOf(w).idle.once(w, 1, func() { c.Invoke(callback, nil, &idleDeadline{end: w.Scope.Now() + idlePeriod}) })
		}),
		bind.Void("cancelIdleCallback", 1, func(c bind.Call, w *window.Window) { timersOf(w).idle.cancel(c.Int(0)) }),
		bind.Void("queueMicrotask", 1, func(c bind.Call, _ *window.Window) {
			callback := c.Callback(0)
			c.QueueMicrotask(func() { c.Invoke(callback, nil) })
		}),
	}
}

// timerTask is what a timer runs: a function with the remaining arguments, or else source text.
func timerTask(c bind.Call, w *window.Window) func() {
	realm, handler := c.Realm, c.Arg(0)
	if _, callable := goja.AssertFunction(handler); !callable {
		source := c.String(0)
		return func() {
			if _, err := realm.RunScript(source, w.Doc.URL.String()); err != nil {
				w.Report(realm.Thrown(err))
			}
		}
	}
	var args []any
	for i := 2; i < len(c.Args); i++ {
		args = append(args, c.Args[i])
	}
	return func() { realm.Invoke(handler, w, args...) }
}
