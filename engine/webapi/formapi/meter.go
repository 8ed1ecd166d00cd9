package formapi

import (
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/webapi/domapi"
)

func init() {
	domapi.DefineElement(bind.Interface{Name: "HTMLMeterElement", Members: func() []bind.Member {
		return []bind.Member{
			gaugeMember("value", func(g forms.Gauge) float64 { return g.Value }),
			gaugeMember("min", func(g forms.Gauge) float64 { return g.Min }),
			gaugeMember("max", func(g forms.Gauge) float64 { return g.Max }),
			gaugeMember("low", func(g forms.Gauge) float64 { return g.Low }),
			gaugeMember("high", func(g forms.Gauge) float64 { return g.High }),
			gaugeMember("optimum", func(g forms.Gauge) float64 { return g.Optimum }),
			labelsMember(),
		}
	}}, "meter")
}

// gaugeMember reads a number as it is once forced into range, and writes it as it is given.
func gaugeMember(name string, pick func(forms.Gauge) float64) bind.Member {
	return bind.Accessor(name,
		func(_ bind.Call, n *dom.Node) any { return pick(forms.GaugeOf(n)) },
		func(c bind.Call, n *dom.Node) {
			if number := c.Finite(c.Arg(0)); number > 0 || name != "max" || n.Tag == atom.Meter {
				n.SetAttr(name, c.Value(number).String())
			}
		})
}
