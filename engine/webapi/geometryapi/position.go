package geometryapi

import (
	"math"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/animation"
	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/style"
)

type spot struct{ x, y float64 }

func (p spot) plus(other spot) spot { return spot{p.x + other.x, p.y + other.y} }

// corner reads the left and top values of a family of properties. Only pixels count.
func corner(styles *style.Styles, n *dom.Node, prefix, suffix string) (p spot, hasX, hasY bool) {
	pixels := func(side string) (float64, bool) {
		if number, unit, ok := css.Dimension(styles.Value(n, prefix+side+suffix)); ok && unit == "px" {
			return number, true
		}
		return 0, false
	}
	p.x, hasX = pixels("left")
	p.y, hasY = pixels("top")
	return p, hasX, hasY
}

// places is where an element's border box, its padding box and its content start.
type places struct {
	border, padding, content spot
	// anchor is what absolute positions inside it are measured from.
	anchor spot
}

// placesOf adds up the margins, borders, padding and offsets of n and its ancestors. Siblings take no room.
func placesOf(styles *style.Styles, n *dom.Node) places {
	if !n.IsElement() {
		return places{}
	}
	kept := style.Derived[measures](styles, n)
	if kept.places == nil {
		kept.places = new(addUpPlaces(styles, n))
	}
	return *kept.places
}

func addUpPlaces(styles *style.Styles, n *dom.Node) places {
	outer, box := placesOf(styles, n.FlatParent()), styles.Box(n)
	if box.Display == "contents" {
		return outer
	}
	start := outer.content
	if box.Position != "static" && box.Position != "sticky" {
		from := start
		switch box.Position {
		case "absolute":
			from = outer.anchor
		case "fixed":
			from = spot{}
		}
		offset, hasX, hasY := corner(styles, n, "", "")
		if hasX {
			start.x = from.x + offset.x
		}
		if hasY {
			start.y = from.y + offset.y
		}
	}
	margin, _, _ := corner(styles, n, "margin-", "")
	border, _, _ := corner(styles, n, "border-", "-width")
	padding, _, _ := corner(styles, n, "padding-", "")
	own := places{border: start.plus(margin), anchor: outer.anchor}
	own.padding = own.border.plus(border)
	own.content = own.padding.plus(padding)
	if box.Position != "static" {
		own.anchor = own.padding
	}
	return own
}

// locate is placesOf for any node; what has no box is at the origin.
func locate(n *dom.Node) places {
	if !hasBox(n) {
		return places{}
	}
	return placesOf(style.Of(n.Doc), n)
}

// offsetOf is n's place as offsetLeft and offsetTop give it.
func offsetOf(n *dom.Node) spot {
	animation.Of(n.Doc).Restyle()
	if n.Tag == atom.Body {
		return spot{}
	}
	own, from := locate(n).border, spot{}
	if parent := offsetParent(n); parent != nil && (parent.Tag != atom.Body || style.Of(n.Doc).Box(parent).Position != "static") {
		from = locate(parent).padding
	}
	return spot{math.Round(own.x - from.x), math.Round(own.y - from.y)}
}
