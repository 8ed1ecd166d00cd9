package geometryapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/transform"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

// characterWidth stands for the advance of any glyph.
const characterWidth = 8

// animated is an SVG attribute's value. Nothing animates it, so animVal is baseVal.
type animated struct {
	wrapped.Value
	iface string
	value func() any
}

func init() {
	bind.Classify(func(a *animated) string { return a.iface })
	defineAnimated("SVGAnimatedRect")
	for _, name := range []string{"SVGSVGElement", "SVGSymbolElement", "SVGMarkerElement", "SVGPatternElement", "SVGViewElement"} {
		bind.Extend(name, func() []bind.Member {
			return []bind.Member{bind.Getter("viewBox", func(_ bind.Call, n *dom.Node) any {
				return &animated{iface: "SVGAnimatedRect", value: func() any { return viewBox(n) }}
			})}
		})
	}
	for _, name := range []string{"Matrix", "Point", "Rect"} {
		bind.Define(bind.Interface{Name: "SVG" + name, FactoryFor: "DOM" + name})
	}
	bind.Extend("SVGSVGElement", func() []bind.Member {
		return []bind.Member{
			bind.Method("createSVGPoint", 0, func(bind.Call, *dom.Node) any { return &point{at: origin, mutable: true} }),
			bind.Method("createSVGRect", 0, func(bind.Call, *dom.Node) any { return &rect{mutable: true} }),
			bind.Method("createSVGMatrix", 0, func(bind.Call, *dom.Node) any { return factor(transform.Identity, false) }),
		}
	})
	bind.Extend("SVGGraphicsElement", func() []bind.Member {
		return []bind.Member{bind.Method("getCTM", 0, currentTransform), bind.Method("getScreenCTM", 0, currentTransform)}
	})
	bind.Extend("SVGTextContentElement", func() []bind.Member {
		count := func(n *dom.Node) int { return dom.CountUnits(n.TextContent()) }
		return []bind.Member{
			bind.Method("getNumberOfChars", 0, func(_ bind.Call, n *dom.Node) any { return count(n) }),
			bind.Method("getComputedTextLength", 0, func(_ bind.Call, n *dom.Node) any { return count(n) * characterWidth }),
			bind.Method("getSubStringLength", 2, func(c bind.Call, n *dom.Node) any {
				start, length := c.Uint(0), c.Uint(1)
				if start >= count(n) {
					return dom.Throw("IndexSizeError", "The text has no character %d.", start)
				}
				return min(length, count(n)-start) * characterWidth
			}),
		}
	})
}

func defineAnimated(iface string) {
	bind.Define(bind.Interface{Name: iface, Members: func() []bind.Member {
		get := func(_ bind.Call, a *animated) any { return a.value() }
		return []bind.Member{bind.Getter("baseVal", get), bind.Getter("animVal", get)}
	}})
}

// animatedMember is an attribute whose one live value is made on first use.
func animatedMember(name, iface string, live func(*dom.Node) any) bind.Member {
	return webidl.Same(name, func(_ bind.Call, n *dom.Node) any {
		value := live(n)
		return &animated{iface: iface, value: func() any { return value }}
	})
}

func viewBox(n *dom.Node) *rect {
	if v := transform.Numbers(n.Attr("viewBox")); len(v) == 4 {
		return &rect{x: v[0], y: v[1], size: size{v[2], v[3]}}
	}
	return &rect{}
}

// currentTransform takes each drawing to be at the top left, and at the scale of its viewBox.
func currentTransform(_ bind.Call, n *dom.Node) any {
	m := transform.Identity
	for ; n.IsElement() && n.NS == dom.SVG; n = n.Parent {
		box := viewBox(n)
		m = transform.Product(transform.ParseSVG(n.Attr("transform"))).Times(transform.Translation(-box.x, -box.y, 0)).Times(m)
	}
	return factor(m, false)
}
