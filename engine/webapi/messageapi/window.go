package messageapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/clone"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/internal/weburl"
)

func init() {
	bind.Extend("Window", func() []bind.Member { return []bind.Member{bind.Void("postMessage", 1, PostToWindow)} })
}

// PostToWindow is window.postMessage, which any origin may call.
func PostToWindow(c bind.Call, w *window.Window) {
	webidl.NeedArgs(c, 1)
	sender, wanted, transferArg := window.Caller(c), "/", 1
	if _, isOptions := c.Arg(1).(*goja.Object); !isOptions {
		wanted, transferArg = c.StringOr(1, wanted), 2
	} else if option := c.Option(1, "targetOrigin"); option != nil {
		wanted = c.Text(option)
	}
	fits := true
	switch url, err := weburl.Parse(wanted, nil); {
	case wanted == "*":
	case wanted == "/":
		fits = sender.SameOrigin(w)
	case err != nil:
		c.Check(dom.Throw("SyntaxError", "Invalid target origin '%s' in a call to 'postMessage'.", wanted))
	default:
		fits = url.Origin() == w.Origin && w.Origin != "null"
	}
	message := clone.Serialize(c.Realm, c.Arg(0), clone.TransferList(c, transferArg))
	if fits {
		w.Scope.Queue(func() { Deliver(w, w, message, dom.Fields{"origin": sender.Origin, "source": sender}) })
	}
}
