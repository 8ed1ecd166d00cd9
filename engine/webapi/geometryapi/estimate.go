package geometryapi

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/animation"
	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/style"
)

const (
	// lineSpacing is the height of a line, in ems, where the style does not say.
	lineSpacing = 1.25
	// shrunkWidth stands for the width of whatever is as wide as its content.
	shrunkWidth = 100
)

type size struct{ width, height float64 }

var viewport = size{css.ViewportWidth, css.ViewportHeight}

// hasBox reports whether n would take up room.
func hasBox(n *dom.Node) bool {
	if !n.IsElement() || n.Doc.View == nil {
		return false
	}
	box := style.Of(n.Doc).Box(n)
	return box.Rendered && box.Display != "contents"
}

// sizeOf estimates from n and its ancestors alone, so that measuring never walks a subtree.
func sizeOf(n *dom.Node) size {
	if n != nil {
		animation.Of(n.Doc).Restyle()
	}
	if !hasBox(n) {
		return size{}
	}
	own, _ := estimate(style.Of(n.Doc), n)
	return own
}

// measures is what is kept of an element's geometry for as long as its style holds.
type measures struct {
	room   *size
	places *places
}

// subtreeMeasures is the same for as long as the styles and children below the element hold too.
type subtreeMeasures struct {
	size  *size
	cover *cover
}

// keptSizeOf is sizeOf for an element that is measured after every change.
func keptSizeOf(n *dom.Node) size {
	if animation.Of(n.Doc).Restyle(); !hasBox(n) {
		return size{}
	}
	kept := style.Keep[subtreeMeasures](style.Of(n.Doc), n)
	if kept.size == nil {
		kept.size = new(sizeOf(n))
	}
	return *kept.size
}

// roomIn gives the room that the percentages of n's children refer to.
func roomIn(styles *style.Styles, n *dom.Node) size {
	if !n.IsElement() {
		return viewport
	}
	kept := style.Derived[measures](styles, n)
	if kept.room == nil {
		_, room := estimate(styles, n)
		kept.room = &room
	}
	return *kept.room
}

// estimate gives n's size and roomIn. Only the size depends on whether n has children.
func estimate(styles *style.Styles, n *dom.Node) (own, room size) {
	room = roomIn(styles, n.FlatParent())
	box := styles.Box(n)
	if box.Display == "contents" || box.Display == "inline" && !box.Replaced {
		return size{min(room.width, shrunkWidth), lineHeight(styles, n)}, room
	}

	width, stated := statedLength(styles, box, "width", room.width)
	if !stated || width == 0 && grows(styles, n, "row") {
		width = room.width
		if box.Replaced || box.Float != "none" || strings.HasPrefix(box.Display, "inline") {
			width = min(width, shrunkWidth)
		}
	}
	height, stated := statedLength(styles, box, "height", room.height)
	switch {
	case stated && height == 0 && grows(styles, n, "column"):
		height = room.height
	case stated:
	case fillsRoom(styles, n):
		height = room.height
	case n.FirstChild == nil && n.ShadowRoot() == nil && !box.Replaced:
		return size{width, 0}, size{width, room.height}
	default:
		return size{width, lineHeight(styles, n)}, size{width, room.height}
	}
	return size{width, height}, size{width, height}
}

func lineHeight(styles *style.Styles, n *dom.Node) float64 {
	em, _, _ := css.Dimension(styles.Value(n, "font-size"))
	switch height, unit, ok := css.Dimension(styles.Value(n, "line-height")); {
	case ok && height > 0 && unit == "px":
		return height
	case ok && height > 0 && unit == "":
		return height * em
	}
	return max(1, em*lineSpacing) // what is rendered has a size, though its own text has none
}

// fillsRoom reports whether n is likely as tall as it may be. A virtual list shows as many rows as fit in such a box.
func fillsRoom(styles *style.Styles, n *dom.Node) bool {
	overflow := styles.Value(n, "overflow-y")
	return isPage(n) || overflow == "auto" || overflow == "scroll"
}

// grows reports whether n takes the spare room of a flex container that runs in that direction.
func grows(styles *style.Styles, n *dom.Node, direction string) bool {
	parent := n.FlatParent()
	return parent.IsElement() && strings.HasSuffix(styles.Box(parent).Display, "flex") &&
		strings.HasPrefix(styles.Value(parent, "flex-direction"), direction) && styles.Value(n, "flex-grow") != "0"
}

func isPage(n *dom.Node) bool { return n.Tag == atom.Html || n.Tag == atom.Body }

func statedLength(styles *style.Styles, box *style.Box, property string, room float64) (float64, bool) {
	for _, value := range []string{styles.Value(box.Element, property), replacedAttr(box, property)} {
		switch number, unit, ok := css.Dimension(value); {
		case ok && (unit == "px" || unit == ""):
			return max(number, 0), true
		case ok && unit == "%":
			return max(number, 0) * room / 100, true
		}
	}
	return 0, false
}

func replacedAttr(box *style.Box, name string) string {
	if !box.Replaced {
		return ""
	}
	return box.Element.Attr(name)
}
