package messageapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/clone"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/internal/weburl"
)

func init() {
	bind.Extend("Window", func() []bind.Member { return []bind.Member{bind.Void("postMessage", 1, postToWindow)} })
}

func postToWindow(c bind.Call, w *window.Window) {
	sender, wanted, transferArg := window.Of(c), "/", 1
	if _, isOptions := c.Arg(1).(*goja.Object); !isOptions {
		wanted, transferArg = c.StringOr(1, wanted), 2
	} else if option := c.Option(1, "targetOrigin"); option != nil {
		wanted = c.Text(option)
	}
	switch url, err := weburl.Parse(wanted, nil); {
	case wanted == "*":
		wanted = w.Origin
	case wanted == "/":
		wanted = sender.Origin
	case err != nil:
		c.Check(dom.Throw("SyntaxError", "Invalid target origin '%s' in a call to 'postMessage'.", wanted))
	default:
		wanted = url.Origin()
	}
	message := clone.Serialize(c.Realm, c.Arg(0), clone.TransferList(c, transferArg))
	if wanted == w.Origin {
		w.Scope.Queue(func() { deliver(w, w, message, dom.Fields{"origin": sender.Origin, "source": sender}) })
	}
}
