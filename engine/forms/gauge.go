package forms

import (
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
)

// Gauge holds the numbers of a meter or a progress bar, each forced into its range.
type Gauge struct{ Min, Max, Value, Low, High, Optimum float64 }

// GaugeOf reads a meter or a progress element.
func GaugeOf(n *dom.Node) Gauge {
	g := Gauge{Max: floatAttr(n, "max", 1)}
	if n.Tag == atom.Meter {
		g.Min = floatAttr(n, "min", 0)
		g.Max = max(g.Min, g.Max)
	} else if g.Max <= 0 {
		g.Max = 1
	}
	within := func(name string, least, fallback float64) float64 {
		return min(max(floatAttr(n, name, fallback), least), g.Max)
	}
	g.Value = within("value", g.Min, 0)
	g.Low = within("low", g.Min, g.Min)
	g.High = within("high", g.Low, g.Max)
	g.Optimum = within("optimum", g.Min, g.Min/2+g.Max/2)
	return g
}
