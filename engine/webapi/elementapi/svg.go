package elementapi

import (
	"strings"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

// svgElements lists, for each parent interface, the tags whose own interface is named after them.
var svgElements = []struct{ parent, tags string }{
	{"SVGElement", "clipPath desc filter marker mask metadata pattern script stop style symbol title view"},
	{"SVGGraphicsElement", "a defs foreignObject g image switch use"},
	{"SVGGeometryElement", "circle ellipse line path polygon polyline rect"},
	{"SVGGradientElement", "linearGradient radialGradient"},
	{"SVGTextContentElement", "text textPath"},
}

// animatedString is an attribute of an SVG element. Nothing animates it.
type animatedString struct {
	wrapped.Value
	element *dom.Node
	attr    string
}

func init() {
	define := func(name, parent string, tags ...string) {
		domapi.DefineSVGElement(bind.Interface{Name: name, Parent: parent}, tags...)
	}
	define("SVGGraphicsElement", "SVGElement")
	define("SVGGeometryElement", "SVGGraphicsElement")
	define("SVGGradientElement", "SVGElement")
	define("SVGTextContentElement", "SVGGraphicsElement")
	define("SVGSVGElement", "SVGGraphicsElement", "svg")
	define("SVGTSpanElement", "SVGTextContentElement", "tspan")
	for _, family := range svgElements {
		for tag := range strings.FieldsSeq(family.tags) {
			define("SVG"+strings.ToUpper(tag[:1])+tag[1:]+"Element", family.parent, tag)
		}
	}

	bind.Extend("SVGElement", func() []bind.Member {
		return []bind.Member{animated("className", "class"), bind.Getter("ownerSVGElement", ownerSVG), bind.Getter("viewportElement", ownerSVG)}
	})
	bind.Extend("SVGAElement", func() []bind.Member { return []bind.Member{animated("target", "target")} })
	for _, name := range []string{"SVGAElement", "SVGImageElement", "SVGScriptElement", "SVGUseElement", "SVGGradientElement"} {
		bind.Extend(name, func() []bind.Member { return []bind.Member{animated("href", "href")} })
	}
	bind.DefineFor[*animatedString](bind.Interface{Name: "SVGAnimatedString", Members: func() []bind.Member {
		get := func(_ bind.Call, s *animatedString) any { return s.element.Attr(s.name()) }
		return []bind.Member{
			bind.Accessor("baseVal", get, func(c bind.Call, s *animatedString) { s.element.SetAttr(s.name(), c.String(0)) }),
			bind.Getter("animVal", get),
		}
	}})
}

// name is the attribute in use: href has an older spelling.
func (s *animatedString) name() string {
	if s.attr == "href" && !s.element.HasAttr("href") && s.element.HasAttr("xlink:href") {
		return "xlink:href"
	}
	return s.attr
}

func animated(name, attr string) bind.Member {
	return webidl.Same(name, func(_ bind.Call, n *dom.Node) any { return &animatedString{element: n, attr: attr} })
}

func ownerSVG(_ bind.Call, n *dom.Node) any {
	for n = n.Parent; n != nil && n.NS == dom.SVG; n = n.Parent {
		if n.Name == "svg" {
			return n
		}
	}
	return nil
}
