package js

import "github.com/dop251/goja"

// Rejection is a promise that was rejected with nothing to handle it.
type Rejection struct {
	Promise *goja.Promise
	Reason  goja.Value
}

// TakeRejections returns the promises that were rejected since the last call
// and still have no handler, in the order of their rejection.
func (r *Runtime) TakeRejections() []Rejection {
	var unhandled []Rejection
	for _, promise := range r.rejections.order {
		if r.rejections.unhandled[promise] {
			unhandled = append(unhandled, Rejection{promise, promise.Result()})
		}
	}
	r.rejections = rejections{}
	return unhandled
}

type rejections struct {
	order     []*goja.Promise
	unhandled map[*goja.Promise]bool
}

func (t *rejections) track(promise *goja.Promise, operation goja.PromiseRejectionOperation) {
	if operation == goja.PromiseRejectionHandle {
		delete(t.unhandled, promise)
		return
	}
	if t.unhandled == nil {
		t.unhandled = map[*goja.Promise]bool{}
	}
	t.unhandled[promise] = true
	t.order = append(t.order, promise)
}
