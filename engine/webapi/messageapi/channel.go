package messageapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/engine/wrapped"
)

type channel struct {
	wrapped.Value
	first, second *port
}

func init() {
	bind.DefineFor[*channel](bind.Interface{
		Name: "MessageChannel",
		Construct: func(c bind.Call) any {
			first, second := &port{owner: window.Of(c)}, &port{owner: window.Of(c)}
			first.peer, second.peer = second, first
			return &channel{first: first, second: second}
		},
		Members: func() []bind.Member {
			return []bind.Member{
				bind.Getter("port1", func(_ bind.Call, ch *channel) any { return ch.first }),
				bind.Getter("port2", func(_ bind.Call, ch *channel) any { return ch.second }),
			}
		},
	})
}
