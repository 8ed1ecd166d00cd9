package geometryapi

import (
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

// fontSize is what em and ex refer to in an SVG length.
const fontSize = 16

// lengthAttributes lists each kind of element's.
var lengthAttributes = [][2]string{
	{"SVG Rect Image Use ForeignObject Pattern", "x y width height"},
	{"Rect Ellipse", "rx ry"},
	{"Circle Ellipse", "cx cy"},
	{"Circle", "r"},
	{"Line", "x1 y1 x2 y2"},
}

// lengthUnits is in the order of their constants, from SVG_LENGTHTYPE_NUMBER.
var lengthUnits = []string{"", "%", "em", "ex", "px", "cm", "mm", "in", "pt", "pc"}

type svgLength struct {
	wrapped.Value
	element *dom.Node
	attr    string
}

func init() {
	defineAnimated("SVGAnimatedLength")
	for _, row := range lengthAttributes {
		for kind := range strings.FieldsSeq(row[0]) {
			bind.Extend("SVG"+kind+"Element", func() (members []bind.Member) {
				for attr := range strings.FieldsSeq(row[1]) {
					members = append(members, animatedMember(attr, "SVGAnimatedLength", func(n *dom.Node) any { return &svgLength{element: n, attr: attr} }))
				}
				return members
			})
		}
	}
	bind.DefineFor[*svgLength](bind.Interface{Name: "SVGLength", Members: func() []bind.Member {
		return append(webidl.Constants(0, "SVG_LENGTHTYPE_", "UNKNOWN NUMBER PERCENTAGE EMS EXS PX CM MM IN PT PC"),
			bind.Getter("unitType", func(_ bind.Call, l *svgLength) any {
				_, unit := l.stated()
				return slices.Index(lengthUnits, unit) + 1
			}),
			bind.Accessor("value",
				func(_ bind.Call, l *svgLength) any { return l.pixels() },
				func(c bind.Call, l *svgLength) { l.set(c.Finite(c.Arg(0)), "") }),
			bind.Accessor("valueInSpecifiedUnits", func(_ bind.Call, l *svgLength) any {
				number, _ := l.stated()
				return number
			}, func(c bind.Call, l *svgLength) {
				_, unit := l.stated()
				l.set(c.Finite(c.Arg(0)), unit)
			}),
			bind.Accessor("valueAsString", func(_ bind.Call, l *svgLength) any {
				number, unit := l.stated()
				return css.FormatNumber(number) + unit
			}, func(c bind.Call, l *svgLength) {
				number, unit, ok := css.Dimension(c.String(0))
				if !ok {
					c.Check(dom.Throw("SyntaxError", "The value is not a length."))
				}
				l.set(number, unit)
			}),
		)
	}})
}

func (l *svgLength) set(number float64, unit string) {
	l.element.SetAttr(l.attr, css.FormatNumber(number)+unit)
}

func (l *svgLength) stated() (number float64, unit string) {
	if number, unit, ok := css.Dimension(dom.TrimSpace(l.element.Attr(l.attr))); ok {
		return number, unit
	}
	if l.element.Name == "svg" && (l.attr == "width" || l.attr == "height") {
		return 100, "%"
	}
	return 0, ""
}

func (l *svgLength) pixels() float64 {
	number, unit := l.stated()
	switch unit {
	case "":
		return number
	case "%":
		drawing := l.element
		for drawing.Name != "svg" && drawing.Parent.IsElement() {
			drawing = drawing.Parent
		}
		room := sizeOf(drawing)
		if l.attr == "height" || strings.Contains(l.attr, "y") {
			return number * room.height / 100
		}
		return number * room.width / 100
	}
	pixels, _ := css.Pixels(css.FormatNumber(number)+unit, fontSize, fontSize)
	return pixels
}
