package input

import (
	"slices"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/selector"
)

// topLayers holds, on the root of a document, its modal dialogs and open popovers from the one on top.
var topLayers dom.Slot[[]*dom.Node]

func isModal(n *dom.Node) bool { return selector.StateOf(n).Modal }

// PopoverOpen reports whether n is a popover that is shown.
func PopoverOpen(n *dom.Node) bool { return selector.StateOf(n).PopoverOpen }

// topLayer gives a list that later changes leave as it is.
func topLayer(doc *dom.Document) []*dom.Node { return topLayers.Value(doc.Root) }

// raise puts a modal dialog, or else a popover, on top.
func raise(n *dom.Node, modal bool) {
	doc := n.Doc
	if topLayers.Get(doc.Root) == nil {
		doc.Watch(&dom.Watcher{Disconnected: lower, AttrChanged: func(c dom.AttrChange) {
			if c.Name == "open" && c.Removed && isModal(c.Element) ||
				c.Name == "popover" && (c.Removed || c.Value != c.Old) && PopoverOpen(c.Element) {
				lower(c.Element)
			}
		}})
	}
	*topLayers.Ensure(doc.Root) = slices.Concat([]*dom.Node{n}, topLayer(doc))
	selector.UpdateState(n, func(s *selector.State) { s.Modal, s.PopoverOpen = modal, !modal })
}

// lower takes n from the top layer, if it is there.
func lower(n *dom.Node) {
	if isModal(n) || PopoverOpen(n) {
		*topLayers.Ensure(n.Doc.Root) = filter(topLayer(n.Doc), func(other *dom.Node) bool { return other != n })
		selector.UpdateState(n, func(s *selector.State) { s.Modal, s.PopoverOpen = false, false })
	}
}

// BlockingModal is the modal dialog whose backdrop covers n, or nil.
func BlockingModal(n *dom.Node) *dom.Node {
	layer := topLayer(n.Doc)
	if i := slices.IndexFunc(layer, isModal); i >= 0 && !layer[i].FlatContains(n) {
		return layer[i]
	}
	return nil
}

func behindModal(n *dom.Node) bool { return BlockingModal(n) != nil }
