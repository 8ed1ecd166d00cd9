package messageapi

import (
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/clone"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
)

type broadcast struct {
	dom.Target
	name   string
	closed bool
}

// broadcasts holds a window's open channels, oldest first.
type broadcasts []*broadcast

func init() {
	bind.DefineFor[*broadcast](bind.Interface{
		Name: "BroadcastChannel", Parent: "EventTarget",
		Construct: func(c bind.Call) any {
			webidl.NeedArgs(c, 1)
			b, open := &broadcast{name: c.String(0)}, window.Part[broadcasts](window.Of(c))
			*open = append(*open, b)
			return b
		},
		Members: func() []bind.Member {
			return append(domapi.Handlers("message", "messageerror"),
				bind.Getter("name", func(_ bind.Call, b *broadcast) any { return b.name }),
				bind.Void("postMessage", 1, postToAll),
				bind.Void("close", 0, func(c bind.Call, b *broadcast) {
					open := window.Part[broadcasts](window.Of(c))
					b.closed, *open = true, slices.DeleteFunc(*open, func(other *broadcast) bool { return other == b })
				}),
			)
		},
	})
}

func postToAll(c bind.Call, from *broadcast) {
	if from.closed {
		c.Check(dom.Throw("InvalidStateError", "The channel is closed."))
	}
	sender, message := window.Of(c), clone.Serialize(c.Realm, c.Arg(0), nil)
	if !sender.Current() {
		return
	}
	for _, w := range sender.Peers() {
		for _, to := range *window.Part[broadcasts](w) {
			if to == from || to.name != from.name {
				continue
			}
			w.Scope.Queue(func() {
				if !to.closed {
					Deliver(w, to, message, dom.Fields{"origin": sender.Origin})
				}
			})
		}
	}
}
