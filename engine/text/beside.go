package text

import (
	"strings"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/style"
)

// neighbor is what an inline element meets on its line, which decides whether the space at its edge is kept.
type neighbor uint8

const (
	nothing neighbor = iota
	// edge is the end of the line or, looking back, a space.
	edge
	word
)

type direction bool

const (
	before direction = false
	after  direction = true
)

func (d direction) sibling(n *dom.Node) *dom.Node {
	if d == after {
		return n.NextSibling
	}
	return n.PrevSibling
}

func (d direction) nearestChild(n *dom.Node) *dom.Node {
	if d == after {
		return n.FirstChild
	}
	return n.LastChild
}

// beside looks no further than it must, so that reading one element does not style its whole block.
func beside(styles *style.Styles, el *dom.Node, d direction) neighbor {
	for ; el.IsElement() && levelOf(styles.Box(el)) == inline; el = el.Parent {
		if found := firstAmong(styles, d.sibling(el), d); found != nothing {
			return found
		}
	}
	return edge
}

func firstAmong(styles *style.Styles, n *dom.Node, d direction) (found neighbor) {
	for ; n != nil && found == nothing; n = d.sibling(n) {
		if n.IsText() {
			found = firstInText(n.Data, d)
		} else if box := styles.Box(n); box.Rendered {
			switch levelOf(box) {
			case inline:
				found = firstAmong(styles, d.nearestChild(n), d)
			case atomic:
				found = word
			case outOfFlow:
			default:
				found = edge
			}
		}
	}
	return found
}

func firstInText(data string, d direction) neighbor {
	switch {
	case d == before && data != "" && isCollapsible(data[len(data)-1]):
		return edge
	case strings.TrimLeftFunc(data, dom.IsSpace) == "":
		return nothing
	}
	return word
}
