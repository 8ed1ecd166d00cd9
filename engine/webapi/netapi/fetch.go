// Package netapi is how script makes requests: fetch with its Headers, Request
// and Response, XMLHttpRequest, sendBeacon, and the FormData that they send.
//
// These only convert and keep state; engine/fetch does the fetching. A response
// arrives whole, and its body becomes a stream only if script asks for one.
// Importing this package declares the URL, file, text and stream interfaces too.
package netapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/fetch"
	"github.com/hesod/hesod/engine/webapi/domapi"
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
	abort := func() {
		call.Abort()
		r.Turn(func() { result.Reject(domapi.Shown(r, signal.Reason)) })
	}
	if signal.OnAbort(abort); signal.Aborted {
		abort()
		return result.Promise
	}
	failed := func(err error) {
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
		call = w.Fetch.Fetch(outgoing, func(answer *fetch.Response, err error) {
			r.Turn(func() {
				if err != nil {
					failed(err)
				} else {
					result.Resolve(receivedResponse(answer, signal))
				}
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

// logFailure tells the console the cause, which script may not learn.
func logFailure(w *window.Window, url *weburl.URL, err error) {
	w.Log("error", "Failed to load "+url.With("password", "").WithoutFragment()+": "+err.Error())
}
