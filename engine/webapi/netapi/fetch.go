package netapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/fetch"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/streamapi"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/internal/weburl"
)

func init() {
	bind.Extend("Window", func() []bind.Member {
		return []bind.Member{webidl.AsyncMethod("fetch", func(c bind.Call, w *window.Window) any {
			return newRequest(c).send(c.Realm, w)
		})}
	})
}

// send gives a promise of the response.
func (q *request) send(r *bind.Realm, w *window.Window) goja.Value {
	result, signal := webidl.NewDeferred(r), q.signal
	var call *fetch.Call
	// arriving is the response's body, if that comes in parts.
	var arriving *streamapi.Readable
	finished := domapi.WhenAborted(r, signal, func(reason goja.Value) {
		call.Abort()
		if arriving != nil {
			arriving.Fail(reason)
		} else {
			result.Reject(reason)
		}
	})
	if signal.Aborted {
		return result.Promise
	}
	failed := func(err error) {
		finished()
		logFailure(w, q.URL, err)
		result.Reject(r.Thrown(bind.TypeError("Failed to fetch")))
	}
	start := func(content []byte) any {
		if signal.Aborted {
			return nil
		}
		outgoing := q.Request
		outgoing.Headers, outgoing.Body = q.headers.list, content
		if q.referrer == "" {
			outgoing.ReferrerPolicy = "no-referrer"
		}
		outgoing.Parts = func(part fetch.Part) {
			r.Turn(func() {
				if part.Err == nil {
					arriving.Feed(part.Data, part.More)
					return
				}
				logFailure(w, q.URL, part.Err)
				arriving.Fail(r.Thrown(bind.TypeError("network error")))
			})
		}
		call = w.Fetch.Fetch(outgoing, func(answer *fetch.Response, err error) {
			r.Turn(func() {
				if err != nil {
					failed(err)
					return
				}
				p := receivedResponse(answer, signal)
				if answer.More {
					arriving = streamapi.Fed(r, call.Abort)
					arriving.Feed(answer.Body, true)
					p.body = body{present: true, stream: arriving}
				} else {
					finished()
				}
				result.Resolve(p)
			})
		})
		return nil
	}
	if q.stream == nil {
		start(q.take())
	} else {
		webidl.Upon(r, q.stream.ReadAll(start), nil, func(goja.Value) { failed(bind.TypeError("the request's body could not be read")) })
	}
	return result.Promise
}

func fire(w *window.Window, target dom.EventTarget, iface, eventType string, fields dom.Fields) {
	w.Dispatch(target, dom.NewEvent(iface, eventType, 0, fields))
}

// logFailure tells the console the cause, which script may not learn.
func logFailure(w *window.Window, url *weburl.URL, err error) {
	w.Log("error", "Failed to load "+url.With("password", "").WithoutFragment()+": "+err.Error())
}
