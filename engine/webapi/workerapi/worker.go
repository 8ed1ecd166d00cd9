// Package workerapi declares dedicated workers: Worker, and the global scope in which one runs.
//
// That scope is a [window.Window] whose Worker field is set, so timers, fetch and
// the rest serve it unchanged. It borrows a worker's share of Window's members,
// and exposure.go hides the interfaces that only a window has.
//
// Workers take turns with their page on one event loop. One that never returns
// to the loop therefore holds up the page, until the call's time limit ends both.
package workerapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/clone"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/messageapi"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/internal/weburl"
)

func init() {
	bind.DefineFor[*window.Worker](bind.Interface{Name: "Worker", Parent: "EventTarget", Construct: construct, Members: func() []bind.Member {
		return append(domapi.Handlers("error", "message", "messageerror"),
			bind.Void("postMessage", 1, func(c bind.Call, worker *window.Worker) {
				message := messageArg(c)
				worker.Post(func() { messageapi.Deliver(worker.Global, worker.Global, message, dom.Fields{}) })
			}),
			bind.Void("terminate", 0, func(_ bind.Call, worker *window.Worker) { worker.Terminate() }),
		)
	}})
}

func construct(c bind.Call) any {
	webidl.NeedArgs(c, 1)
	address := c.String(0)
	webidl.NeedDictionary(c, 1)
	worker := &window.Worker{
		Credentials: webidl.EnumOption(c, 1, "credentials", "", "omit", "same-origin", "include"),
		Name:        webidl.TextOption(c, 1, "name", ""),
		Module:      webidl.EnumOption(c, 1, "type", "", "classic", "module") == "module",
	}
	if !worker.Module {
		worker.Credentials = ""
	}
	// Chromium throws where the standard fires an error event, and pages catch it to fall back on a blob.
	w, url := window.Of(c), scriptURL(c, address)
	if url.IsHTTP() && url.Origin() != w.Origin {
		return dom.Throw("SecurityError", "Script at '%s' cannot be accessed from origin '%s'.", url, w.Origin)
	}
	w.StartWorker(worker, url)
	return worker
}

func scriptURL(c bind.Call, address string) *weburl.URL {
	url, err := window.Of(c).Doc.ResolveURL(address)
	if err != nil {
		c.Check(dom.Throw("SyntaxError", "The URL '%s' is invalid.", address))
	}
	return url
}

func messageArg(c bind.Call) *clone.Value {
	return clone.Serialize(c.Realm, c.Arg(0), clone.TransferList(c, 1))
}
