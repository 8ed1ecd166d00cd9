package formapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/webapi/domapi"
)

func init() {
	domapi.DefineElement(bind.Interface{Name: "HTMLProgressElement", Members: func() []bind.Member {
		return []bind.Member{
			gaugeMember("value", func(g forms.Gauge) float64 { return g.Value }),
			gaugeMember("max", func(g forms.Gauge) float64 { return g.Max }),
			getter("position", func(n *dom.Node) float64 {
				if g := forms.GaugeOf(n); !forms.Indeterminate(n) {
					return g.Value / g.Max
				}
				return -1
			}),
			labelsMember(),
		}
	}}, "progress")
}
