package streamapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

type strategy struct {
	wrapped.Value
	iface         string
	highWaterMark float64
}

func init() {
	bind.Classify(func(s *strategy) string { return s.iface })
	defineStrategy("CountQueuingStrategy", func(bind.Call) any { return 1 })
	defineStrategy("ByteLengthQueuingStrategy", func(c bind.Call) any { return property(c.Arg(0).ToObject(c.VM), "byteLength") })
}

func defineStrategy(name string, size func(bind.Call) any) {
	bind.Define(bind.Interface{
		Name: name,
		Construct: func(c bind.Call) any {
			mark := c.Option(0, "highWaterMark")
			webidl.Require(c.Realm, mark != nil, "Failed to construct '%s': Required member 'highWaterMark' is undefined.", name)
			return &strategy{iface: name, highWaterMark: mark.ToFloat()}
		},
		Members: func() []bind.Member {
			return []bind.Member{
				bind.Getter("highWaterMark", func(_ bind.Call, s *strategy) any { return s.highWaterMark }),
				bind.Getter("size", func(c bind.Call, _ *strategy) any {
					return c.Kept(name, "size", func() any { return c.Func("size", size) })
				}),
			}
		},
	})
}

// property is Get with undefined for a missing one.
func property(object *goja.Object, name string) goja.Value {
	if value := object.Get(name); value != nil {
		return value
	}
	return goja.Undefined()
}
