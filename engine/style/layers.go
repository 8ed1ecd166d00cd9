package style

import (
	"strings"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
)

// layerName is a mention of a layer, inside the one mentioned at position parent of the same sheet.
type layerName struct {
	parent int
	name   string
}

// layer is a cascade layer. Its own rules beat those of the layers inside it.
type layer struct {
	children []*layer
	named    map[string]*layer
	rank     int
	// total counts the layers of the whole tree.
	total *int
}

// declare finds or adds the layer of a dotted name. Without a name, it is always a new one.
func (l *layer) declare(name string) *layer {
	for _, part := range strings.SplitN(dom.TrimSpace(name), ".", css.MaxNesting) {
		child := l.named[part]
		if child == nil || part == "" {
			child = &layer{total: l.total}
			*l.total++
			l.children = append(l.children, child)
			if l.named == nil {
				l.named = map[string]*layer{}
			}
			l.named[part] = child
		}
		l = child
	}
	return l
}

// declareAll gives the layer of each mention in a sheet that is inside l.
func (l *layer) declareAll(mentions []layerName) []*layer {
	layers := []*layer{l}
	for _, mention := range mentions[1:] {
		layers = append(layers, layers[mention.parent].declare(mention.name))
	}
	return layers
}

// number ranks l and the layers inside it from first, weakest first, and gives the next rank.
func (l *layer) number(first int) int {
	for _, child := range l.children {
		first = child.number(first)
	}
	l.rank = first
	return first + 1
}
