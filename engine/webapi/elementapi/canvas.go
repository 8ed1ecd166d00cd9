package elementapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/reflected"
	"github.com/hesod/hesod/engine/window"
)

func init() {
	define("HTMLCanvasElement", "canvas", func() []bind.Member {
		// These are the standard's answers for an unsupported context and a canvas without pixels.
		return []bind.Member{
			reflected.Uint("width", 300), reflected.Uint("height", 150),
			bind.Method("getContext", 1, func(bind.Call, *dom.Node) any { return nil }),
			bind.Method("toDataURL", 0, func(bind.Call, *dom.Node) any { return "data:," }),
			bind.Void("toBlob", 1, func(c bind.Call, _ *dom.Node) {
				callback := c.Callback(0)
				window.Of(c).Queue(func() { c.Invoke(callback, nil, goja.Null()) })
			}),
		}
	})
}
