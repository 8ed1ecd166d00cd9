package geometryapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

type point struct {
	wrapped.Value
	at      [4]float64
	mutable bool
}

var (
	pointFields = []string{"x", "y", "z", "w"}
	origin      = [4]float64{3: 1}
)

func init() {
	bind.Classify(func(p *point) string { return variant("DOMPoint", p.mutable) })
	definePoint(bind.Interface{Name: "DOMPointReadOnly", Members: func() (members []bind.Member) {
		for i, name := range pointFields {
			members = append(members, bind.Getter(name, func(_ bind.Call, p *point) any { return p.at[i] }))
		}
		return append(members,
			bind.Method("matrixTransform", 0, func(c bind.Call, p *point) any { return &point{at: matrixArg(c).Apply(p.at), mutable: true} }),
			bind.Method("toJSON", 0, func(_ bind.Call, p *point) any {
				return bind.Dict{"x", p.at[0], "y", p.at[1], "z", p.at[2], "w", p.at[3]}
			}))
	}}, false)
	definePoint(bind.Interface{Name: "DOMPoint", Parent: "DOMPointReadOnly", Members: func() (members []bind.Member) {
		for i, name := range pointFields {
			members = append(members, bind.Accessor(name,
				func(_ bind.Call, p *point) any { return p.at[i] },
				func(c bind.Call, p *point) { p.at[i] = c.Float(0) }))
		}
		return members
	}}, true)
}

// variant names an interface, or its read-only parent.
func variant(name string, mutable bool) string {
	if mutable {
		return name
	}
	return name + "ReadOnly"
}

func definePoint(i bind.Interface, mutable bool) {
	i.Construct = func(c bind.Call) any { return &point{at: [4]float64(floats(c, origin[:]...)), mutable: mutable} }
	i.Statics = func() []bind.Member {
		return []bind.Member{bind.Static("fromPoint", 0, func(c bind.Call) any { return &point{at: pointArg(c), mutable: mutable} })}
	}
	bind.Define(i)
}

// floats converts as many arguments as there are defaults.
func floats(c bind.Call, defaults ...float64) []float64 {
	values := make([]float64, len(defaults))
	for i := range values {
		values[i] = defaults[i]
		if c.Has(i) {
			values[i] = c.Float(i)
		}
	}
	return values
}

func pointArg(c bind.Call) [4]float64 {
	webidl.NeedDictionary(c, 0)
	at := origin
	for i, name := range pointFields {
		if value := c.Option(0, name); value != nil {
			at[i] = value.ToFloat()
		}
	}
	return at
}
