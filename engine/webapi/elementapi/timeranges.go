package elementapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/wrapped"
)

// timeRanges is always empty, as no media loads.
type timeRanges struct{ wrapped.Value }

func init() {
	bind.DefineFor[*timeRanges](bind.Interface{Name: "TimeRanges", Members: func() []bind.Member {
		outside := func(c bind.Call, _ *timeRanges) any {
			return dom.Throw("IndexSizeError", "There is no range %d.", c.Uint(0))
		}
		return []bind.Member{
			bind.Getter("length", func(bind.Call, *timeRanges) any { return 0 }),
			bind.Method("start", 1, outside), bind.Method("end", 1, outside),
		}
	}})
}

func noTimeRanges(name string) bind.Member {
	return bind.Getter(name, func(bind.Call, *dom.Node) any { return &timeRanges{} })
}
